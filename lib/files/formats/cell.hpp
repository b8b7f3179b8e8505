#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fourfold::core {

/// A typed value of a table, an array or JSON, on its way in or out.
struct Cell {
  enum class Kind { kNull, kText, kNumber, kFlag, kList, kObject };

  Kind kind = Kind::kNull;
  std::string name;  ///< Of its column, or its key.
  /// Also a number's digits where it came with them, since a double would round a long one.
  std::string text;
  double number = 0;  ///< 1 or 0 for a flag.
  std::vector<Cell> items;

  [[nodiscard]] bool is_text() const { return kind == Kind::kText; }
  [[nodiscard]] bool is_list() const { return kind == Kind::kList; }
  [[nodiscard]] bool is_object() const { return kind == Kind::kObject; }
  [[nodiscard]] bool is_scalar() const { return !is_list() && !is_object(); }
  /// The member with exactly that name, or null.
  [[nodiscard]] const Cell* find(std::string_view key) const;
  /// Text as it is, nothing for null, and anything else as JSON.
  [[nodiscard]] std::string spelling() const;
  /// Roughly the memory that it takes.
  [[nodiscard]] std::size_t bytes() const;
};

// Cells to write. The items of a list need no names.

inline Cell cell(std::string name, Cell value) {
  value.name = std::move(name);
  return value;
}
inline Cell cell(std::string name, std::string_view text) {
  return {Cell::Kind::kText, std::move(name), std::string(text)};
}
template <class Number>
requires std::is_arithmetic_v<Number> Cell cell(std::string name, Number number) {
  constexpr bool kIsFlag = std::same_as<Number, bool>;
  Cell made{kIsFlag ? Cell::Kind::kFlag : Cell::Kind::kNumber, std::move(name)};
  made.number = static_cast<double>(number);
  if constexpr (std::integral<Number> && !kIsFlag) made.text = std::to_string(number);
  return made;
}
template <class Value>
Cell cell(std::string name, const std::optional<Value>& value) {
  return value ? cell(std::move(name), *value) : Cell{.name = std::move(name)};
}
/// A number with so many digits after the point.
Cell rounded(double number, int digits);

inline Cell object_of(std::vector<Cell> members) {
  return {.kind = Cell::Kind::kObject, .items = std::move(members)};
}
/// A list of what `convert` makes of each item.
template <class Items, class Convert = std::identity>
Cell list_of(const Items& items, const Convert& convert = {}) {
  Cell list{Cell::Kind::kList};
  for (const auto& item : items) list.items.push_back(cell("", convert(item)));
  return list;
}

}  // namespace fourfold::core
