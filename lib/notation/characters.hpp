#pragma once

#include <string_view>

namespace fourfold::core {

constexpr std::size_t kNoPlace = std::string_view::npos;

/// Takes the first character, with all its bytes, from UTF-8 text that is not empty.
constexpr std::string_view take_character(std::string_view& text) {
  std::size_t length = 1;
  while ((text[0] & 0x80) != 0 && length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(length);
  return character;
}

}  // namespace fourfold::core
