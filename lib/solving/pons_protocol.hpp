#pragma once

#include "solving/row_format.hpp"
#include "streams/line_source.hpp"

namespace fourfold::core {

/// The input of Pons's solver: every line is a position, in digits from 1, and an empty one is the
/// empty board. A line that it would refuse gets its message as the record's error.
class PonsInput {
 public:
  PonsInput(std::unique_ptr<ByteSource> bytes, BoardSize board);

  Arrival next(RawRecord& record, const Source*& source, Wait wait);

 private:
  LineSource lines_;
  Source source_;
};

/// Its output: the line and its scores, and nothing for a refused line.
std::unique_ptr<RowFormat> make_pons_format();

}  // namespace fourfold::core
