#pragma once

// JSON, read into cells and written from them.

#include <string>
#include <string_view>

#include "files/formats/cell.hpp"
#include "files/streams/line_source.hpp"

namespace fourfold::core {

constexpr std::size_t kDeepestJson = 64;

/// Compact and in ASCII. Invalid UTF-8 is replaced, and a number that is not finite is null.
std::string to_json(const Cell& value);
std::string json_string(std::string_view text);

struct ParsedJson {
  enum class Fault { kNone, kInvalid, kTooLong, kTooDeep };

  Cell value;  ///< After a fault, as much as came before it.
  std::size_t end = 0;
  Fault fault = Fault::kNone;

  /// The fault in words. `line` is where the value starts.
  [[nodiscard]] std::string complaint(std::string_view line) const;
};

/// Parses one value of up to 1 MiB, `start` bytes ahead, and takes nothing. Python's NaN and
/// Infinity count as numbers. Throws Pending.
ParsedJson look_at_json(LineSource& lines, std::size_t start, bool ends_with_line);

/// The one value that the text is. Throws InputError.
Cell parse_json(std::string_view text);

}  // namespace fourfold::core
