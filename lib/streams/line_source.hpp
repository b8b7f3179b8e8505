#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "streams/byte_source.hpp"
#include "system/machine.hpp"

namespace fourfold {

constexpr std::size_t kLongestLine = kMiB;

/// Text by lines that end in LF, CRLF or CR, with a look ahead. A view lasts until the next call.
class LineSource {
 public:
  explicit LineSource(std::unique_ptr<ByteSource> text) : text_(std::move(text)) {}

  /// Takes the next line. One over the limit comes as soon as that is clear, longer than
  /// `kLongestLine` but cut short, and its rest is dropped.
  Arrival next(std::string_view& line, Wait wait);
  /// Waits for the next line, however long that takes; false at the end.
  bool await(std::string& line, const Heartbeat& heartbeat);
  /// The number of the line taken last, from 1.
  [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

  /// A line without taking it: 0 is the next. Nothing if it is not there within the wait.
  std::optional<std::string_view> peek(std::size_t ahead, Wait wait);
  void skip(std::size_t lines);

  // For forms that are not made of lines.

  /// What has arrived and not been taken.
  [[nodiscard]] std::string_view available() const {
    return std::string_view(buffer_).substr(start_);
  }
  Arrival read_more(Wait wait);
  void take_bytes(std::size_t count);

 private:
  [[nodiscard]] std::size_t line_end(std::size_t from) const;
  void drop_leftovers();

  std::unique_ptr<ByteSource> text_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::uint64_t line_number_ = 0;
  bool ended_ = false;
  bool after_return_ = false;  // A line feed that comes next belongs to the last line.
  bool in_long_line_ = false;
};

}  // namespace fourfold
