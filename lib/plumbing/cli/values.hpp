#pragma once

// The values of options. Each parser throws an InputError that says what was expected.
// CLI11's own checks of numbers would read 010 as octal, and wrap -1 round in a count.

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "plumbing/base/error.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

int parse_int(std::string_view text, int least, int most);
std::uint64_t parse_count(std::string_view text, std::uint64_t least = 0);
double parse_seconds(std::string_view text);
/// `512M`, `8G`, `1.5GiB`, or bytes.
std::size_t parse_size(std::string_view text);
/// `14..40`, or one number for both ends.
std::pair<int, int> parse_range(std::string_view text);
/// `2/8`.
Shard parse_shard(std::string_view text);

template <class Value>
Value parse_choice(std::string_view text,
                   std::initializer_list<std::pair<std::string_view, Value>> choices) {
  std::string names;
  for (const auto& [name, value] : choices) {
    if (name == text) return value;
    names.append(names.empty() ? "" : ", ").append(name);
  }
  throw InputError(quote(text) + " is not one of: " + names);
}

}  // namespace fourfold::core
