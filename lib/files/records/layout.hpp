#pragma once

#include <map>

#include "files/containers/container.hpp"
#include "game/notation/cell_layout.hpp"

namespace fourfold::core {

enum class Notation {
  kUsual,  ///< A board if the text has a board's number of values, and else moves.
  kMoves,
  kBoard,
  kDigitsAndLetters,  ///< Moves, with `a` for the column after 9.
  kBitboards,
  kKey,
  kPonsKey,
};

/// When the end of a line is a score, and not part of the position.
enum class LineScores {
  kOptional,  ///< If it cannot be a move, or is the second of two words.
  kAlways,    ///< Then a number alone is the empty board's score.
  kNever,
};

/// What the value in the column of the side to move is.
enum class MoverValue { kSymbol, kIndexFromZero, kLastMover };

struct ColumnPlace {
  std::string name;
  std::size_t index = 0;  ///< Where it usually stands, which tells two of one name apart.

  bool operator==(const ColumnPlace&) const = default;
};

/// All that it takes to turn a file into positions.
struct Layout {
  Framing framing;

  // Where the position is.
  std::vector<std::string> holder;  ///< The keys that lead from a row to the object with it.
  /// Its column, or one for each of its values. With none, or where a row of JSON lacks the one, it
  /// is under any of the usual names.
  std::vector<ColumnPlace> columns;
  bool takes_usual_names = true;
  std::optional<std::pair<int, int>> characters;  ///< From 1. The rest of a line is its label.
  LineScores line_scores = LineScores::kOptional;

  // How it is written.
  Notation notation = Notation::kUsual;
  bool zero_based = false;
  CellLayout cells;
  bool is_swapped = false;  ///< The second of those symbols moves when the counts are equal.

  // Left out, these columns go by their usual names. An empty name is no column at all.
  std::optional<std::string> mover_column;
  MoverValue mover_value = MoverValue::kSymbol;
  std::optional<std::string> score_column;
  /// The outcome that each value of a label stands for. With none, the values are scores.
  std::optional<std::map<std::string, int>> labels;
  /// Whether scores are the first player's, and not those of the side to move. Left out, those of a
  /// `class` or `target` are.
  std::optional<bool> scores_first_player;
};

}  // namespace fourfold::core
