#include "plumbing/cli/values.hpp"

#include <CLI/Error.hpp>
#include <CLI/Validators.hpp>

#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
  throw InputError(fmt::format("{} is not {}", quote(text), expected));
}

/// 0 if it is no unit. CLI11 does not get the number, since it would refuse 1.5G.
double bytes_in(std::string_view unit) try {
  if (!std::all_of(unit.begin(), unit.end(), is_letter)) return 0;
  std::string one = "1" + std::string(unit);
  CLI::AsSizeValue{false}(one);
  return parse_number<double>(one).value_or(0);
} catch (const CLI::ValidationError&) {
  return 0;
}

}  // namespace

int parse_int(std::string_view text, int least, int most) {
  const auto number = parse_number<int>(text);
  if (!number || *number < least || *number > most)
    refuse(text, fmt::format("a whole number from {} to {}", least, most));
  return *number;
}

std::uint64_t parse_count(std::string_view text, std::uint64_t least) {
  const auto number = parse_number<std::uint64_t>(text);
  if (!number || *number < least) refuse(text, fmt::format("a whole number from {} up", least));
  return *number;
}

double parse_seconds(std::string_view text) {
  const auto number = parse_number<double>(text);
  if (!number || !(*number > 0)) refuse(text, "a number of seconds above 0");
  return *number;
}

std::size_t parse_size(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const double bytes =
      parse_number<double>(text.substr(0, digits)).value_or(0) * bytes_in(text.substr(digits));
  if (bytes < 1 || bytes > 0x1p60) refuse(text, "a size such as 512M or 8G");
  return static_cast<std::size_t>(bytes);
}

std::pair<int, int> parse_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto first = parse_number<int>(text.substr(0, dots));
  const auto last =
      dots == std::string_view::npos ? first : parse_number<int>(text.substr(dots + 2));
  if (!first || !last || *first < 0 || *first > *last) refuse(text, "a range such as 14..40");
  return {*first, *last};
}

Shard parse_shard(std::string_view text) {
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    const auto number = parse_number<std::uint32_t>(text.substr(0, slash));
    const auto count = parse_number<std::uint32_t>(text.substr(slash + 1));
    if (number && count && *number >= 1 && *number <= *count) return {*number, *count};
  }
  refuse(text, "a part such as 2/8, counted from 1");
}

}  // namespace fourfold::core
