#pragma once

// Values as people, spreadsheets and data frames spell them.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fourfold::core {

constexpr std::size_t kNoPlace = std::string_view::npos;

/// Takes the first character, with all its bytes, from UTF-8 text that is not empty.
std::string_view take_character(std::string_view& text);

/// In lower case, with `1` for `1.00` or `True`, and `.` for a blank or `None`.
std::string plain_value(std::string_view word);

/// Without the quotes and marks with which spreadsheets and data frames keep digits as text.
std::string_view unwrapped(std::string_view text);

/// A whole number, also as spreadsheets and data frames write it: `5.00`, `5,0` or `5e+00`.
std::optional<int> parse_whole_number(std::string_view text);

/// A run of values of a few kinds, such as those of `..x/.o.` or `[[0, 1.0], [2, 0]]`.
struct Values {
  std::vector<std::string> symbols;  ///< Each kind once, in its plain spelling.
  std::vector<std::uint8_t> kinds;   ///< For each value, its place in `symbols`.
  /// Each number of values that brackets hold, or that stand between slashes.
  std::vector<int> group_sizes;

  [[nodiscard]] int size() const { return static_cast<int>(kinds.size()); }
  void clear();
  void add(std::string_view word);
  void add(double number);
  /// Adds the text's words if there are at least `count` of those, and else its characters.
  void add_text(std::string_view text, int count);
  /// Says that the values from that one on are a group.
  void end_group(int start);
};

}  // namespace fourfold::core
