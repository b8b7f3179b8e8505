#include "game/notation/arrays.hpp"

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr int kNoCode = 1000;

/// The first number among the spellings, or else the one that is a single character.
std::int8_t code_of(const std::string& spellings, bool as_letter) {
  for (const std::string_view spelling : split(spellings, " ")) {
    if (as_letter && spelling.size() == 1) return static_cast<std::int8_t>(spelling[0]);
    if (const auto number = parse_number<std::int8_t>(spelling); number && !as_letter)
      return *number;
  }
  throw InputError("the symbol " + quote(spellings) + " does not fit into a byte of an array");
}

}  // namespace

BoardArrays::BoardArrays(Board board, const CellLayout& layout)
    : board_(board),
      layout_(layout),
      size_(board.cells() * layout.planes),
      plane_step_(layout.index_of(board, 0, 0, 1) - layout.index_of(board, 0, 0, 0)) {
  for (int column = 0; column < board.width(); ++column) {
    for (int row = 0; row < board.height(); ++row)
      places_.push_back({board.cell(column, row), layout.index_of(board, column, row, 0)});
  }
  for (const std::string& spellings : layout.symbols)
    has_letters_ = has_letters_ || std::ranges::none_of(spellings, is_digit);
  for (int meaning = 0; meaning < 3; ++meaning)
    codes_[meaning] = code_of(layout.symbols[meaning], has_letters_);
}

void BoardArrays::write(const Position& position, std::int8_t* values) const {
  const Bits first = layout_.first_is_mover ? position.mover() : position.first_player();
  for (const auto& [cell, index] : places_) {
    const std::int8_t code = codes_[(cell & position.occupied()) == 0 ? 0
                                    : (cell & first) != 0             ? 1
                                                                      : 2];
    if (layout_.planes == 1) values[index] = code;
    for (int plane = 0; layout_.planes > 1 && plane < layout_.planes; ++plane)
      values[index + plane * plane_step_] = static_cast<std::int8_t>(code == plane + 1);
  }
}

int BoardArrays::code_at(const std::int8_t* value) const {
  if (layout_.planes == 1) return *value;
  int code = 0;
  for (int plane = 0; plane < layout_.planes; ++plane, value += plane_step_) {
    if (*value != 0) code = *value == 1 && code == 0 ? plane + 1 : kNoCode;
  }
  return code;
}

Position BoardArrays::read(std::span<const std::int8_t> values) const {
  if (values.size() != size_) {
    throw InputError(fmt::format("a {} board has {} values in that layout, not {}",
                                 board_.size_name(), size_, values.size()));
  }
  std::array<Bits, 3> by_meaning{};
  for (const auto& [cell, index] : places_) {
    const auto* const found = std::ranges::find(codes_, code_at(&values[index]));
    if (found == codes_.end()) {
      throw InputError(layout_.planes > 1
                           ? "a cell's planes hold something other than 0 and one 1"
                           : fmt::format("a cell is not one of {}, {} and {}", layout_.symbols[0],
                                         layout_.symbols[1], layout_.symbols[2]));
    }
    by_meaning[found - codes_.begin()] |= cell;
  }
  const Position position = Position::from_stones(board_, by_meaning[1], by_meaning[2]);
  if (layout_.first_is_mover && position.mover() != by_meaning[1])
    throw InputError("the stones that the layout gives the side to move are the more");
  return position;
}

}  // namespace fourfold::core
