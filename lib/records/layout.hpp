#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "notation/cell_layout.hpp"

namespace fourfold::core {

/// When the last number of a line is a score, and not a move.
enum class LineScores {
  kByShape,     ///< If it cannot be a move, or is the second of two words.
  kUnlessMove,  ///< If it cannot be a move.
  kAlways,
  kNever,
};

struct FieldPlace {
  std::string name;
  std::size_t index = 0;  ///< Where it usually stands, which tells two of one name apart.
};

/// What the rows of a file mean, whatever container they come in.
struct Layout {
  /// The field with the position, or one field for each value of a board.
  std::vector<FieldPlace> position;
  /// Whether a row that lacks that field may use another familiar name.
  bool takes_familiar_names = true;
  CellLayout cells;
  LineScores line_scores = LineScores::kByShape;

  /// Left out, these go by their usual names. An empty name is no field at all.
  std::optional<std::string> score_field;
  std::optional<std::string> mover_field;
  bool turn_counts_moves = false;  ///< Then `turn` does not name the side to move.
  bool players_from_zero = false;
};

/// All that it takes to understand a record.
struct Dialect {
  BoardSize board;
  bool zero_based = false;
  Layout layout;
  bool needs_scores = true;  ///< A field whose score cannot be read refuses its row.
  const Remedies* remedies = nullptr;

  [[nodiscard]] std::string explain(const Problem& problem) const {
    return remedies != nullptr ? remedies->explain(problem) : problem.text;
  }
};

}  // namespace fourfold::core
