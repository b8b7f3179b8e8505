#pragma once

// Which order and symbols a file's boards have: the evidence is gravity, the stone counts, the
// shape of the array, and whether some game reaches the board.

#include "records/survey/survey.hpp"

namespace fourfold::core {

struct CellVerdict {
  Dialect dialect;
  std::uint64_t rows = 0;
  std::uint64_t refused = 0;
  bool has_boards = false;
  std::vector<std::string> symbols_seen;
  /// Set if another layout fits as well, and gives other positions or may yet do so.
  std::optional<CellLayout> rival;
  bool is_usual = false;  ///< It is how such a file is read unless the rows speak against it.
  std::optional<Problem> refusal;  ///< Why none can be chosen.

  [[nodiscard]] bool fits_most_rows() const { return 2 * refused <= rows; }
};

/// The evidence's rows have given up their position. `usual_order` is left out where no layout is
/// usual, so that a tie is a refusal.
CellVerdict choose_cells(const Evidence& evidence, const Dialect& dialect,
                         const ReadOptions& options, std::optional<CellOrder> usual_order);

/// Such as "by rows from the top, 'x' first and 'o' second".
std::string describe_cells(const CellLayout& layout, const std::vector<std::string>& symbols_seen);

}  // namespace fourfold::core
