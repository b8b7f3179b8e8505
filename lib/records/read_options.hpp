#pragma once

#include <optional>
#include <string>
#include <vector>

#include "records/layout.hpp"
#include "streams/byte_source.hpp"

namespace fourfold::core {

enum class InputFormat { kAuto, kLines, kGrid, kTable, kJson, kJsonLines, kNumPy };

/// What the user has said about the input. The reader works out the rest, and none of this.
struct ReadOptions {
  Dialect dialect;  ///< With the parts of the layout that are given.
  InputFormat format = InputFormat::kAuto;
  /// The field with the positions, by name or by number from 1, or `FIRST..LAST` for a board's
  /// cells.
  std::string column;
  std::optional<char> delimiter;
  std::optional<bool> has_header;
  bool one_based = false;

  /// The orders of cells that may be chosen; all if there are none.
  std::vector<CellOrder> orders;
  bool symbols_are_given = false;
  bool planes_are_given = false;

  std::size_t memory = kDefaultUnpackingMemory;
};

}  // namespace fourfold::core
