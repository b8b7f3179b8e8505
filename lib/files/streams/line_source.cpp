#include "files/streams/line_source.hpp"

#include <algorithm>
#include <utility>

namespace fourfold::core {

std::size_t LineSource::line_end(std::size_t from) const {
  return std::find_if(buffer_.begin() + static_cast<std::ptrdiff_t>(from), buffer_.end(),
                      [](char c) { return c == '\n' || c == '\r'; }) -
         buffer_.begin();
}

void LineSource::drop_leftovers() {
  if (in_long_line_) {
    start_ = line_end(start_);
    if (erased_ + start_ - long_line_start_ > kMostSkippedBytes)
      throw InputError("a line goes on for more than 64 MiB, and the rest is not read");
    in_long_line_ = start_ == buffer_.size();
    if (!in_long_line_) after_return_ = buffer_[start_++] == '\r';
  }
  if (after_return_ && start_ < buffer_.size()) {
    if (buffer_[start_] == '\n') ++start_;
    after_return_ = false;
  }
}

Arrival LineSource::read_more(Wait wait) {
  if (ended_) return Arrival::kEnded;
  if (!keeps_bytes_) {
    erased_ += start_;
    buffer_.erase(0, std::exchange(start_, 0));
  }
  if (damage_) std::rethrow_exception(damage_);
  Arrival arrival{};
  try {
    arrival = text_->read(buffer_, wait);
  } catch (const FileError&) {
    damage_ = std::current_exception();
    throw;
  }
  ended_ = arrival == Arrival::kEnded;
  drop_leftovers();
  return arrival;
}

Arrival LineSource::next(std::string_view& line, Wait wait) {
  while (true) {
    const std::size_t end = line_end(start_);
    const bool is_whole = end < buffer_.size();
    if (is_whole || end - start_ > kLongestLine || (ended_ && end > start_)) {
      line = available().substr(0, end - start_);
      ++line_number_;
      long_line_start_ = erased_ + start_;
      start_ = end;
      in_long_line_ = !is_whole;
      if (is_whole) after_return_ = buffer_[start_++] == '\r';
      drop_leftovers();
      return Arrival::kReady;
    }
    if (ended_) return Arrival::kEnded;
    // Returning between the pieces of an endless line lets the caller be interrupted.
    if (read_more(wait) == Arrival::kNotYet || (in_long_line_ && !ended_)) return Arrival::kNotYet;
  }
}

bool LineSource::await(std::string& line, const Heartbeat& heartbeat) {
  std::string_view arrived;
  Arrival arrival = Arrival::kNotYet;
  for (; arrival == Arrival::kNotYet; arrival = next(arrived, Wait{50})) heartbeat();
  line = arrived;
  return arrival == Arrival::kReady;
}

Arrival LineSource::find_line(std::size_t ahead, std::string_view& line, Wait wait) {
  while (true) {
    std::size_t begin = start_;
    std::size_t end = line_end(begin);
    std::size_t passed = 0;
    for (; passed < ahead && end < buffer_.size(); ++passed) {
      begin = end + (buffer_.compare(end, 2, "\r\n") == 0 ? 2 : 1);
      end = line_end(begin);
    }
    if (end - start_ > 2 * kLongestLine && ahead > 0) return Arrival::kEnded;
    if (passed == ahead && (end < buffer_.size() || (ended_ && end > begin) ||
                            (ahead == 0 && end - begin > kLongestLine))) {
      line = std::string_view(buffer_).substr(begin, std::min(end - begin, kLongestLine + 1));
      return Arrival::kReady;
    }
    if (ended_) return Arrival::kEnded;
    if (read_more(wait) == Arrival::kNotYet) return Arrival::kNotYet;
  }
}

std::optional<std::string_view> LineSource::peek(std::size_t ahead, Wait wait) {
  std::string_view line;
  return find_line(ahead, line, wait) == Arrival::kReady ? std::optional(line) : std::nullopt;
}

std::optional<std::string_view> LineSource::look(std::size_t ahead) {
  std::string_view line;
  const Arrival arrival = find_line(ahead, line, patience_);
  if (arrival == Arrival::kNotYet) throw Pending{};
  return arrival == Arrival::kReady ? std::optional(line) : std::nullopt;
}

std::string_view LineSource::look_at_bytes(std::size_t count) {
  while (available().size() < count && !ended_) {
    if (read_more(patience_) == Arrival::kNotYet) throw Pending{};
  }
  return available().substr(0, count);
}

void LineSource::skip(std::size_t lines) {
  for (std::string_view line; lines > 0; --lines) next(line, Wait{});
}

std::optional<std::string_view> LineSource::take_line() {
  std::string_view line;
  const Arrival arrival = next(line, patience_);
  if (arrival == Arrival::kNotYet) throw Pending{};
  return arrival == Arrival::kReady ? std::optional(line) : std::nullopt;
}

void LineSource::restart(bool keeps_bytes) {
  keeps_bytes_ = keeps_bytes;
  start_ = line_number_ = 0;
  after_return_ = in_long_line_ = false;
}

void LineSource::take_bytes(std::size_t count) {
  const std::string_view taken = available().substr(0, count);
  line_number_ += std::count(taken.begin(), taken.end(), '\n');
  start_ += taken.size();
}

}  // namespace fourfold::core
