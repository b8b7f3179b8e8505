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
  if (in_line_) {
    start_ = line_end(start_);
    if (erased_ + start_ - line_start_ > kMostSkippedBytes)
      throw InputError("a line goes on for more than 64 MiB, and the rest is not read");
    in_line_ = start_ == buffer_.size();
    if (!in_line_) after_return_ = buffer_[start_++] == '\r';
  }
  if (after_return_ && start_ < buffer_.size()) {
    if (buffer_[start_] == '\n') ++start_;
    after_return_ = false;
  }
}

void LineSource::read_more() try {
  if (damage_) std::rethrow_exception(damage_);
  if (!keeps_bytes_) {
    erased_ += start_;
    buffer_.erase(0, std::exchange(start_, 0));
  }
  ended_ = !text_->read(buffer_, patience_);
  drop_leftovers();
} catch (const FileError&) {
  damage_ = std::current_exception();
  throw;
}

std::optional<std::string_view> LineSource::look(std::size_t ahead) {
  for (;; read_more()) {
    std::size_t begin = start_;
    std::size_t end = line_end(begin);
    std::size_t passed = 0;
    for (; passed < ahead && end < buffer_.size(); ++passed) {
      begin = end + (buffer_.compare(end, 2, "\r\n") == 0 ? 2 : 1);
      end = line_end(begin);
    }
    if (end - start_ > 2 * kLongestLine && ahead > 0) return std::nullopt;
    if (passed == ahead && (end < buffer_.size() || (ended_ && end > begin) ||
                            (ahead == 0 && end - begin > kLongestLine)))
      return std::string_view(buffer_).substr(begin, std::min(end - begin, kLongestLine + 1));
    if (ended_) return std::nullopt;
  }
}

std::optional<std::string_view> LineSource::take_line() {
  const auto line = look(0);
  if (!line) return line;
  ++line_number_;
  line_start_ = bytes_taken();
  start_ += line->size();
  in_line_ = true;
  drop_leftovers();
  return line;
}

Arrival LineSource::next(std::string_view& line, Wait wait) try {
  patience_ = wait;
  const auto taken = take_line();
  line = taken.value_or("");
  return taken ? Arrival::kReady : Arrival::kEnded;
} catch (const Pending&) {
  return Arrival::kNotYet;
}

bool LineSource::await(std::string& line, const Heartbeat& heartbeat) {
  std::string_view arrived;
  Arrival arrival = Arrival::kNotYet;
  for (; arrival == Arrival::kNotYet; arrival = next(arrived, Wait{50})) heartbeat();
  line = arrived;
  return arrival == Arrival::kReady;
}

std::string_view LineSource::look_at_bytes(std::size_t count) {
  while (available().size() < count && !ended_) read_more();
  return available().substr(0, count);
}

std::pair<char, std::size_t> LineSource::byte_after(std::size_t at, std::string_view passed) {
  for (; at < kLongestLine && look_at_bytes(at + 1).size() > at; ++at) {
    if (passed.find(available()[at]) == std::string_view::npos) return {available()[at], at};
  }
  return {at < kLongestLine ? '\0' : ' ', at};
}

void LineSource::restart(bool keeps_bytes) {
  keeps_bytes_ = keeps_bytes;
  start_ = line_number_ = 0;
  after_return_ = in_line_ = false;
}

void LineSource::take_bytes(std::size_t count) {
  const std::string_view taken = available().substr(0, count);
  line_number_ += std::ranges::count(taken, '\n');
  start_ += taken.size();
}

}  // namespace fourfold::core
