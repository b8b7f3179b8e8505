#pragma once

#include "files/records/layout.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {

// What a refusal may need to be told.
constexpr Cause kOtherColumn{"other column"};
constexpr Cause kOtherMover{"other mover"};
constexpr Cause kOtherScoreColumn{"other score column"};
constexpr Cause kOtherLabels{"other labels"};
constexpr Cause kOtherLayout{"other layout"};
constexpr Cause kGameInFile{"game in file"};
constexpr Cause kManyBadRows{"many bad rows"};

/// The board, and how a front end's user numbers its columns.
struct Dialect {
  Board board;
  bool zero_based = false;
};

/// What the user has said about the input. The reader works out the rest, and none of this.
struct ReadOptions {
  Dialect dialect;
  bool needs_scores = true;  ///< A score that cannot be read refuses its row.
  /// A board that no game reaches says nothing about its layout.
  bool may_be_composed = false;

  /// The parts that are given. The members below say which, where the part itself does not.
  Layout layout;
  InputFormat format = InputFormat::kAuto;
  /// The column with the positions, by name or by number from 1; `FIRST..LAST` for several; or a
  /// path into JSON, such as `games.*.board`.
  std::string column;
  std::optional<char> delimiter;
  std::optional<bool> has_header;
  bool one_based = false;
  std::vector<CellOrder> orders;  ///< Those that may be chosen; all if there are none.
  bool notation_is_given = false;
  bool line_scores_are_given = false;
  bool symbols_are_given = false;
  bool planes_are_given = false;
  bool mover_value_is_given = false;

  std::size_t memory = kDefaultUnpackingMemory;

  const Remedies* remedies = nullptr;
  /// How the user would ask for a layout instead of the other one; empty if there is no way.
  std::string (*way_to_ask)(const Layout& wanted, const Layout& other) = nullptr;

  /// Gives every part of the boards' layout.
  void set_cells(const CellLayout& cells) {
    layout.cells = cells;
    orders = {cells.order};
    symbols_are_given = planes_are_given = true;
  }
  [[nodiscard]] bool asks_for_table() const {
    return format == InputFormat::kTable || !column.empty() || delimiter || has_header ||
           is_digit(layout.score_column.value_or("")[0]);
  }
  [[nodiscard]] std::string explain(const Problem& problem) const {
    return remedies != nullptr ? remedies->explain(problem) : problem.text;
  }
  /// Says that the input can be read so, and how to ask for that.
  [[nodiscard]] std::string offer(const std::string& words, const Layout& wanted,
                                  const Layout& other) const {
    const std::string way = way_to_ask != nullptr ? way_to_ask(wanted, other) : "";
    return (way.empty() ? "it can be read " : way + " reads it ") + words;
  }
  [[nodiscard]] std::string offer_both(const std::string& words, const Layout& one,
                                       const std::string& other_words, const Layout& other) const {
    return offer(words, one, other) + ", and " + offer(other_words, other, one);
  }
};

}  // namespace fourfold::core
