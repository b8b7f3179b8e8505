#pragma once

#include "files/streams/line_source.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {

/// The input of Pons's solver: every line is a position, in digits from 1, and an empty one is the
/// empty board. A line that it would refuse gets its message as the record's error.
class PonsInput {
 public:
  PonsInput(std::unique_ptr<ByteSource> bytes, Board board)
      : lines_(std::move(bytes)), board_(board) {}

  Arrival next(Record& record, Wait wait);

 private:
  LineSource lines_;
  Board board_;
};

/// Its output: the line and its fields. A refused line gives nothing or, as in its older versions,
/// an empty line.
std::unique_ptr<RowFormat> make_pons_format(const FieldChoice& choice, bool marks_refusals);

}  // namespace fourfold::core
