#pragma once

#include <deque>

#include "files/records/names.hpp"
#include "files/records/read_options.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {

/// A position, and perhaps a label such as its score.
struct SplitLine {
  /// What the line ends with.
  enum class End {
    kNothing,         ///< `4453`
    kLabel,           ///< `4453 -2` or `4 4 +3`, where it can be no move.
    kSecondWord,      ///< `7 2`
    kLastOfList,      ///< `4 4 5 3`
    kLoneNumber,      ///< `1`, a move or what is left of the next.
    kIndentedNumber,  ///< ` 1`, the empty board and its score in Pons's files.
    kSuspect,         ///< `44 53`, which is no score and may be more of the position.
  };

  std::string_view whole;
  End end = End::kNothing;
  std::string_view head;
  std::string_view label;

  [[nodiscard]] bool has_label(LineScores rule) const;
  [[nodiscard]] std::string_view position(LineScores rule) const {
    return has_label(rule) ? head : whole;
  }
};

SplitLine split_line(std::string_view line, Board board);

/// `-3..5`, `~4` or `?`, which solve prints where it has no exact score.
bool is_inexact_score(std::string_view text);

/// What a layout finds in a row, before it is understood. It points into the row, and into itself.
class RowParts {
 public:
  RowParts() = default;
  RowParts(const RowParts&) = delete;
  RowParts& operator=(const RowParts&) = delete;

  /// Reuses the memory. False if the row is a comment after all.
  bool gather(const CellRow& from, const Layout& layout, Board board);

  /// The column or setting of that name, or the likeliest of that role; null if it has no value.
  [[nodiscard]] const Cell* find(std::string_view name) const;
  [[nodiscard]] const Cell* find(Role role) const;
  /// Whether a column or setting of that role is true.
  [[nodiscard]] bool says(Role role) const;

  const CellRow* row = nullptr;
  Problem problem;  ///< Why there is no position, if that is known already.
  SplitLine text;
  Values values;
  bool is_board = false;  ///< Then the position is in `values`, and else in `text`.
  std::vector<const Cell*> others;

 private:
  void gather_line(std::string_view line, const Layout& layout, Board board);
  void gather_cells(const Layout& layout, Board board);
  void gather_value(const Cell& cell, const Layout& layout, Board board);
  bool holds_board(std::string_view position, const Layout& layout, Board board);
  void note_role(const Cell& cell);

  std::string spelling_;
  std::vector<std::pair<UsualName, const Cell*>> roles_;
};

/// Of the rows that are neither comments nor settings.
std::deque<RowParts> parts_of(std::span<const CellRow> rows, const Layout& layout, Board board);

}  // namespace fourfold::core
