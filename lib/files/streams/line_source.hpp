#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string_view>

#include "files/streams/byte_source.hpp"
#include "plumbing/jobs/batch.hpp"

namespace fourfold::core {

constexpr std::size_t kLongestLine = kMiB;
/// A line that goes on past this is an InputError, as it may never end.
constexpr std::size_t kMostSkippedBytes = 64 * kMiB;

/// Text by lines that end in LF, CRLF or CR, with a look ahead. A view lasts until the next call.
/// What has to wait for input throws Pending, unless it is given a wait of its own.
class LineSource {
 public:
  explicit LineSource(std::unique_ptr<ByteSource> text) : text_(std::move(text)) {}

  /// How long to wait before throwing Pending.
  void set_patience(Wait wait) { patience_ = wait; }

  /// A line without taking it: 0 is the next. Nothing at the end, or more than 2 MiB ahead. One
  /// that is longer than `kLongestLine` comes as soon as that is clear, cut off one byte past the
  /// limit.
  std::optional<std::string_view> look(std::size_t ahead);
  /// Takes the next line, with all that was cut off.
  std::optional<std::string_view> take_line();
  /// Takes lines that have been seen.
  void skip(std::size_t lines) {
    for (; lines > 0; --lines) take_line();
  }
  Arrival next(std::string_view& line, Wait wait);
  /// Waits for the next line, however long that takes; false at the end.
  bool await(std::string& line, const Heartbeat& heartbeat);
  /// The number of the line taken last, from 1.
  [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

  /// The next bytes, fewer only at the end.
  std::string_view look_at_bytes(std::size_t count);
  /// Looks past any of those bytes from that place on. Gives the next and its place; '\0' at the
  /// end.
  std::pair<char, std::size_t> byte_after(std::size_t at, std::string_view passed);
  void take_bytes(std::size_t count);

  /// Goes back to the first byte, and from then on keeps what is taken, or lets go of it.
  void restart(bool keeps_bytes);
  [[nodiscard]] std::uint64_t bytes_taken() const { return erased_ + start_; }

  /// What has arrived and not been taken.
  [[nodiscard]] std::string_view available() const {
    return std::string_view(buffer_).substr(start_);
  }
  /// The part of the input that has been taken; 0 if unknown.
  [[nodiscard]] double share_taken() const {
    return text_->share_read() * ratio(erased_ + start_, erased_ + buffer_.size());
  }

 private:
  [[nodiscard]] std::size_t line_end(std::size_t from) const;
  void drop_leftovers();
  void read_more();

  std::unique_ptr<ByteSource> text_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::uint64_t erased_ = 0;
  std::uint64_t line_number_ = 0;
  std::uint64_t line_start_ = 0;
  Wait patience_{};
  std::exception_ptr damage_;  // A reader that starts again must meet it again.
  bool keeps_bytes_ = false;
  bool ended_ = false;
  bool after_return_ = false;  // A line feed that comes next belongs to the last line.
  bool in_line_ = false;       // The last line has been taken, but its end has yet to come.
};

}  // namespace fourfold::core
