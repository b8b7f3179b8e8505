#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fourfold::core {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr std::size_t leading_digits(std::string_view text) {
  return std::find_if(text.begin(), text.end(), [](char c) { return !is_digit(c); }) - text.begin();
}
constexpr bool all_digits(std::string_view text) { return leading_digits(text) == text.size(); }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

std::string to_lower(std::string_view text);

/// Without blanks, no-break spaces and line ends on either side.
std::string_view trim(std::string_view text);

/// Text that is copied from a web page has no-break spaces.
std::string with_plain_spaces(std::string_view text);

/// The non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The text with control characters and invalid UTF-8 spelled out, so that it is safe on a
/// terminal.
std::string printable(std::string_view text, std::string_view controls_to_keep = "");

/// A user's text as an error message shows it: printable, shortened and in quotes.
std::string quote(std::string_view text);

/// Such as "42 s" or "3.1 h".
std::string describe_duration(double seconds);

/// The whole text as a decimal number, or nothing.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace fourfold::core
