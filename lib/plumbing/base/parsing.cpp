#include "plumbing/base/parsing.hpp"

#include <cmath>

#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
  throw InputError(fmt::format("{} is not {}", quote(text), expected));
}

/// 0 if it is no unit. `m`, `mb` and `mib` are the same.
double bytes_in(const std::string& unit) {
  if (unit.empty() || unit == "b") return 1;
  const std::size_t power = std::string_view("kmgtpe").find(unit[0]) + 1;
  const bool is_unit =
      power > 0 && (unit.substr(1) == "i" || std::string_view("ib").ends_with(unit.substr(1)));
  return is_unit ? std::pow(1024, power) : 0;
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
  const double bytes = parse_number<double>(text.substr(0, digits)).value_or(0) *
                       bytes_in(to_lower(text.substr(digits)));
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

std::size_t parse_name(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end()) refuse(text, fmt::format("one of: {}", fmt::join(names, ", ")));
  return found - names.begin();
}

}  // namespace fourfold::core
