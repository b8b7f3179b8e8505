#include "plumbing/base/text.hpp"

#include <utf8.h>

#include <cmath>
#include <utility>

#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

bool is_control(std::uint32_t code) { return code < ' ' || (code >= 0x7f && code < 0xa0); }

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return is_blank(c) || c == '\r' || c == '\n'; };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; (at = text.find(kNoBreakSpace)) != std::string_view::npos;) {
    plain.append(text.substr(0, at)) += ' ';
    text.remove_prefix(at + kNoBreakSpace.size());
  }
  return plain.append(text);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find_first_of(separators), text.size());
    if (length > 0) pieces.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return pieces;
}

std::string printable(std::string_view text, std::string_view controls_to_keep) {
  std::string safe;
  for (const char *at = text.begin(), *valid_end = at; at != text.end();) {
    if (at >= valid_end) valid_end = utf8::find_invalid(at, text.end());
    const char* next = at;
    if (at < valid_end && (!is_control(utf8::unchecked::next(next)) ||
                           controls_to_keep.find(*at) != std::string_view::npos)) {
      safe.append(std::exchange(at, next), next);
    } else {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(*at++));
    }
  }
  return safe;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kShown = 60;
  return fmt::format("'{}{}'", printable(text.substr(0, kShown)),
                     text.size() > kShown ? "..." : "");
}

std::string describe_duration(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  if (seconds < 99.5) return fmt::format("{:.0f} s", seconds);
  const double minutes = std::round(seconds / 60);
  if (seconds < 600) return fmt::format("{:.1f} min", seconds / 60);
  if (minutes < 100) return fmt::format("{:.0f} min", minutes);
  return minutes < 48 * 60 ? fmt::format("{:.1f} h", minutes / 60)
                           : fmt::format("{:.1f} days", minutes / 60 / 24);
}

}  // namespace fourfold::core
