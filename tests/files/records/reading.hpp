#pragma once

#include "files/records/record_reader.hpp"
#include "files/streams/trickle.hpp"
#include "testing.hpp"

namespace fourfold::core {

/// Each record as `text`, `text=score` or `line: error`, with a bar between them.
inline std::string summary(std::unique_ptr<ByteSource> bytes, const ReadOptions& options) {
  RecordReader reader(std::move(bytes), "input", options);
  std::string text;
  Record record;
  for (Arrival arrival{}; (arrival = reader.next(record, Wait{})) != Arrival::kEnded;) {
    if (arrival == Arrival::kNotYet) continue;
    text += text.empty() ? "" : "|";
    text += record.error.empty() ? record.text : std::to_string(record.line) + ": " + record.error;
    if (record.known)
      text += (record.known->weak ? "~" : "=") + std::to_string(record.known->value);
  }
  return text;
}

inline std::string read_file_of(const std::string& text, const ReadOptions& options = {}) {
  return summary(bytes_of(text), options);
}

/// For text that means the same in a file and in a pipe, however slow.
inline std::string read(const std::string& text, const ReadOptions& options = {}) {
  std::string whole = read_file_of(text, options);
  if (text.size() < 10000)
    CHECK(summary(std::make_unique<Trickle>(text, 1, true), options) == whole);
  return whole;
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int time = 0; time < times; ++time) all += text;
  return all;
}

}  // namespace fourfold::core
