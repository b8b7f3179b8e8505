#include "files/formats/cell.hpp"

#include "files/formats/json.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {

const Cell* Cell::find(std::string_view key) const {
  for (const Cell& item : items) {
    if (item.name == key) return &item;
  }
  return nullptr;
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
