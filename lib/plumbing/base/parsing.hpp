#pragma once

// The values of options and parameters. Each parser throws an InputError that says what was
// expected. CLI11's own checks of numbers would read 010 as octal, and wrap -1 round in a count.

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include "plumbing/base/error.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {

int parse_int(std::string_view text, int least, int most);
std::uint64_t parse_count(std::string_view text, std::uint64_t least = 0);
double parse_seconds(std::string_view text);
/// `512M`, `8G`, `1.5GiB`, or bytes.
std::size_t parse_size(std::string_view text);
/// `14..40`, or one number for both ends.
std::pair<int, int> parse_range(std::string_view text);
/// The place of the text among the names.
std::size_t parse_name(std::string_view text, std::span<const std::string_view> names);

template <class Value>
Value parse_choice(std::string_view text,
                   std::initializer_list<std::pair<std::string_view, Value>> choices) {
  std::vector<std::string_view> names;
  for (const auto& choice : choices) names.push_back(choice.first);
  return choices.begin()[parse_name(text, names)].second;
}

}  // namespace fourfold::core
