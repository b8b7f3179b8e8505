#include "files/formats/cell.hpp"

#include <algorithm>

#include "files/formats/json.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {

const Cell* Cell::find(std::string_view key) const {
  const auto found = std::ranges::find(items, key, &Cell::name);
  return found == items.end() ? nullptr : &*found;
}

std::string Cell::spelling() const {
  if (kind == Kind::kNumber && text.empty()) return fmt::to_string(number);
  return kind == Kind::kFlag || !is_scalar() ? to_json(*this) : text;
}

std::size_t Cell::bytes() const {
  std::size_t size = sizeof(Cell) + name.size() + text.size();
  for (const Cell& item : items) size += item.bytes();
  return size;
}

Cell rounded(double number, int digits) {
  return {Cell::Kind::kNumber, "", fmt::format("{:.{}f}", number, digits), number};
}

}  // namespace fourfold::core
