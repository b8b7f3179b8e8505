#pragma once

// A layout is decided once for a file, by trying on its rows each one that they leave possible.

#include <functional>
#include <span>

#include "records/read_options.hpp"
#include "records/record.hpp"

namespace fourfold::core {

constexpr Cause kOtherCellLayout{"other cell layout"};
constexpr Cause kOtherLineScores{"other line scores"};
constexpr Cause kColumnsFromOne{"columns from one"};

/// Gives false once it has seen enough.
using RowVisitor = std::function<bool(const RawRecord&)>;

struct Evidence {
  std::span<const RawRecord> sample;  ///< The first rows.
  bool is_all = false;
  /// Goes through the rows after the sample. Left out for a pipe.
  std::function<void(const RowVisitor&)> later_rows;
  bool is_text = true;
};

struct LayoutChoice {
  Dialect dialect;
  /// The layout in words, and then each thing that was assumed.
  std::vector<Problem> account;
  bool is_plain = false;  ///< Moves from 1, with nothing assumed.
  /// More rows could change it, and nobody should be waiting for an answer to rows of this kind.
  bool is_premature = false;
};

/// Throws InputError if no layout fits, or if several do and none of them is the usual one.
LayoutChoice choose_layout(const Evidence& evidence, const ReadOptions& options);

}  // namespace fourfold::core
