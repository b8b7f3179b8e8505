#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string_view>

#include "files/streams/byte_source.hpp"

namespace fourfold::core {

constexpr std::size_t kLongestLine = kMiB;
/// A line that goes on past this is an InputError, as it may never end.
constexpr std::size_t kMostSkippedBytes = 64 * kMiB;

/// Thrown by a look at input that has yet to come. Whoever takes nothing until it has seen all that
/// it needs can simply be called again, so that what it finds never depends on timing.
struct Pending {};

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
  /// The same, but nothing only at the end, or more than 2 MiB ahead. Throws Pending.
  std::optional<std::string_view> look(std::size_t ahead);
  /// The next bytes, fewer only at the end. Throws Pending.
  std::string_view look_at_bytes(std::size_t count);
  /// How long a look waits.
  void set_patience(Wait wait) { patience_ = wait; }
  /// Takes lines that have been seen.
  void skip(std::size_t lines);
  /// Takes the next line; nothing at the end. Throws Pending.
  std::optional<std::string_view> take_line();

  /// Goes back to the first byte, and from then on keeps what is taken, or lets go of it.
  void restart(bool keeps_bytes);
  [[nodiscard]] std::uint64_t bytes_taken() const { return erased_ + start_; }

  /// What has arrived and not been taken.
  [[nodiscard]] std::string_view available() const {
    return std::string_view(buffer_).substr(start_);
  }
  Arrival read_more(Wait wait);
  void take_bytes(std::size_t count);
  /// The part of the input that has been taken; 0 if unknown.
  [[nodiscard]] double share_taken() const {
    return text_->share_read() * ratio(erased_ + start_, erased_ + buffer_.size());
  }

 private:
  [[nodiscard]] std::size_t line_end(std::size_t from) const;
  void drop_leftovers();
  Arrival find_line(std::size_t ahead, std::string_view& line, Wait wait);

  std::unique_ptr<ByteSource> text_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::uint64_t erased_ = 0;
  std::uint64_t line_number_ = 0;
  std::uint64_t long_line_start_ = 0;
  Wait patience_{};
  std::exception_ptr damage_;  // A reader that starts again must meet it again.
  bool keeps_bytes_ = false;
  bool ended_ = false;
  bool after_return_ = false;  // A line feed that comes next belongs to the last line.
  bool in_long_line_ = false;
};

}  // namespace fourfold::core
