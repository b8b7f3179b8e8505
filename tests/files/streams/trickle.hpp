#pragma once

#include "files/streams/byte_source.hpp"

namespace fourfold::core {

/// A pipe that gives a few bytes at a time, and may keep its reader waiting before each piece.
class Trickle final : public ByteSource {
 public:
  Trickle(std::string text, std::size_t piece, bool pauses)
      : text_(std::move(text)), piece_(piece), pauses_(pauses) {}

  bool read(std::string& buffer, Wait /*wait*/) override {
    if (pauses_ && (has_paused_ = !has_paused_)) throw Pending{};
    if (offset_ >= text_.size()) return false;
    buffer.append(text_, offset_, piece_);
    offset_ += piece_;
    return true;
  }

 private:
  std::string text_;
  std::size_t piece_;
  bool pauses_;
  bool has_paused_ = false;
  std::size_t offset_ = 0;
};

}  // namespace fourfold::core
