#pragma once

#include <memory>

#include "records/form_reader.hpp"

namespace fourfold {

/// The records of one stream of bytes, whatever their form, which the first lines decide.
class RecordReader {
 public:
  RecordReader(std::unique_ptr<ByteSource> bytes, const std::string& name, ReadOptions options);

  /// If the form cannot be read at all, there is one record, whose error says why.
  Arrival next(RawRecord& record, Wait wait);
  [[nodiscard]] std::size_t buffered_bytes() const { return lines_.available().size(); }

 private:
  Arrival wait_for_content(Wait wait);
  std::unique_ptr<FormReader> choose_form();

  LineSource lines_;
  ReadOptions options_;
  std::unique_ptr<FormReader> form_;
  bool refused_ = false;
};

/// Whether the moves have a 0 and never the board's last column, and so count from 0. It reads only
/// as far as it must.
bool counts_from_zero(RecordReader& reader, const Dialect& dialect, const Heartbeat& heartbeat);

}  // namespace fourfold
