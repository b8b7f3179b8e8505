#pragma once

#include <string>
#include <vector>

#include "streams/line_source.hpp"

namespace fourfold::core {

constexpr std::size_t kDeepestJson = 64;

/// A JSON value in which numbers keep their text. Python's NaN and Infinity count as numbers.
struct JsonValue {
  enum class Kind { kPlain, kString, kArray, kObject };

  Kind kind = Kind::kPlain;
  std::string key;  ///< Of a member of an object.
  std::string text;
  std::vector<JsonValue> items;

  [[nodiscard]] bool is_array() const { return kind == Kind::kArray; }
  [[nodiscard]] bool is_object() const { return kind == Kind::kObject; }
  /// A string as it is, and anything else as compact JSON.
  [[nodiscard]] std::string to_text() const;
};

struct ParsedJson {
  enum class Fault { kNone, kInvalid, kTooLong, kTooDeep };

  JsonValue value;  ///< After a fault, as much as came before it.
  std::size_t end = 0;
  Fault fault = Fault::kNone;
};

/// Parses one value of up to 1 MiB, `start` bytes ahead, and takes nothing. Throws Pending.
ParsedJson look_at_json(LineSource& lines, std::size_t start, bool ends_with_line);

}  // namespace fourfold::core
