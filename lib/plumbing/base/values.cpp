#include "plumbing/base/values.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// Any further ones count as the last.
constexpr std::size_t kMostSymbols = 32;
constexpr int kShortestLine = 4;

bool separates_values(char c) {
  return !is_digit(c) && std::string_view(" \t\r\n,;:|/[]()\"'").find(c) != kNoPlace;
}

/// `""`, `' '` or `[ ]`.
bool starts_blank_value(std::string_view text, bool in_quotes) {
  if (text[0] == '[') return text.starts_with("[ ]");
  const std::size_t end = text.find_first_not_of(' ', 1);
  return !in_quotes && end != kNoPlace && text[end] == text[0];
}

/// The words, and where each group starts and ends among them.
struct Words {
  std::vector<std::string_view> all;
  std::vector<std::pair<int, int>> groups;
};

Words words_of(std::string_view text) {
  Words words;
  std::vector<int> open{0};
  bool in_quotes = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && !separates_values(text[at])) ++at;
    if (at > start) words.all.push_back(text.substr(start, at - start));
    if (at == text.size()) break;
    const char c = text[at];
    const auto count = static_cast<int>(words.all.size());
    const bool is_quote = c == '"' || c == '\'';
    if ((is_quote || c == '[') && starts_blank_value(text.substr(at), in_quotes))
      words.all.emplace_back(".");
    if (is_quote) in_quotes = !in_quotes;
    if (c == '[') open.push_back(count);
    if (c == ']' || c == '/') words.groups.emplace_back(std::exchange(open.back(), count), count);
    if (c == ']' && open.size() > 1) open.pop_back();
  }
  return words;
}

}  // namespace

std::string_view take_character(std::string_view& text) {
  std::size_t length = 1;
  while ((text[0] & 0x80) != 0 && length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(length);
  return character;
}

std::string plain_value(std::string_view word) {
  constexpr std::string_view kAsEmoji = "\xef\xb8\x8f";  // Only chooses how the character is drawn.
  std::string value = to_lower(word);
  if (value.size() == 1) return value;
  for (std::size_t at = 0; (at = value.find(kAsEmoji, at)) != kNoPlace;)
    value.erase(at, kAsEmoji.size());
  if (value.empty() || value == "null" || value == "none") return ".";
  if (value == "true" || value == "false") return value == "true" ? "1" : "0";
  const auto number = value.find_first_of(".+") != kNoPlace ? parse_number<double>(value) : 10;
  return number && std::abs(*number) < 10 && *number == std::floor(*number)
             ? std::to_string(static_cast<int>(*number))
             : value;
}

std::string_view unwrapped(std::string_view text) {
  if (text.starts_with("=\"")) text.remove_prefix(1);
  for (const char mark : {'"', '\''}) {
    if (text.size() >= 2 && text.front() == mark && text.find(mark, 1) == text.size() - 1)
      text = trim(text.substr(1, text.size() - 2));
  }
  if (text.starts_with('\'') && text.find('\'', 1) == kNoPlace) text.remove_prefix(1);
  constexpr std::size_t kExactDigits = 15;
  if (text.ends_with(".0") && text.size() > 2 && text.size() <= kExactDigits + 2 &&
      all_digits(text.substr(0, text.size() - 2))) {
    text.remove_suffix(2);
  }
  return text;
}

std::optional<int> parse_whole_number(std::string_view text) {
  constexpr std::string_view kMinusSign = "\xe2\x88\x92";
  if (const auto plain = parse_number<int>(text)) return plain;
  std::string spelling(unwrapped(text));
  if (spelling.starts_with(kMinusSign)) spelling.replace(0, kMinusSign.size(), "-");
  std::replace(spelling.begin(), spelling.end(), ',', '.');
  const auto number = parse_number<double>(spelling);
  const bool is_whole = number && std::abs(*number) < 1e9 && *number == std::floor(*number);
  return is_whole ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

void Values::clear() {
  symbols.clear();
  kinds.clear();
  group_sizes.clear();
}

void Values::add(std::string_view word) {
  auto found = std::find_if(symbols.begin(), symbols.end(), [&](const std::string& symbol) {
    return symbol.size() == word.size() && symbol[0] == word[0] &&
           (word.size() == 1 || symbol == word);
  });
  if (found == symbols.end()) {
    const std::string plain = plain_value(word);
    found = std::find(symbols.begin(), symbols.end(), plain);
    if (found == symbols.end())
      found = symbols.size() < kMostSymbols ? symbols.insert(found, plain) : found - 1;
  }
  kinds.push_back(static_cast<std::uint8_t>(found - symbols.begin()));
}

void Values::add(double number) {
  const int digit = number >= 0 && number < 10 ? static_cast<int>(number) : 0;
  if (number == digit) return add(std::string_view("0123456789").substr(digit, 1));
  number == -1 ? add("-1") : add(fmt::to_string(number));
}

void Values::add_text(std::string_view text, int count) {
  const Words words = words_of(text);
  const int start = size();
  // Fewer words are the lines of the values, if they are equally long.
  int length = 0;
  for (std::size_t word = 0; word < words.all.size() && std::ssize(words.all) < count; ++word) {
    const int before = size();
    const std::string plain = plain_value(words.all[word]);
    for (std::string_view rest = plain; !rest.empty();) add(take_character(rest));
    if (word == 0) length = size() - before;
    if (length < kShortestLine || size() - before != length) break;
    if (word + 1 == words.all.size()) return end_group(before);
  }
  kinds.resize(start);
  symbols.resize(start == 0 ? 0 : *std::max_element(kinds.begin(), kinds.end()) + 1);
  for (const std::string_view word : words.all) add(word);
  for (const auto& [first, end] : words.groups) end_group(size() - (end - first));
}

void Values::end_group(int start) {
  const int length = size() - start;
  if (length > 1 && group_sizes.size() < kMostSymbols &&
      std::count(group_sizes.begin(), group_sizes.end(), length) == 0)
    group_sizes.push_back(length);
}

}  // namespace fourfold::core
