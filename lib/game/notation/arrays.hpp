#pragma once

#include <cstdint>

#include "game/connect4/position.hpp"
#include "game/notation/cell_layout.hpp"

namespace fourfold::core {

/// Boards as arrays of a byte for each value. A symbol that is a letter is its character's code.
class BoardArrays {
 public:
  BoardArrays(Board board, const CellLayout& layout);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool has_letters() const { return has_letters_; }

  /// `values` has room for `size()`.
  void write(const Position& position, std::int8_t* values) const;
  /// Throws InputError unless the values are those of a position.
  [[nodiscard]] Position read(std::span<const std::int8_t> values) const;

 private:
  struct Place {
    Bits cell;
    int index;  ///< In the first plane.
  };

  [[nodiscard]] int code_at(const std::int8_t* value) const;

  Board board_;
  CellLayout layout_;
  std::size_t size_;
  int plane_step_;
  std::vector<Place> places_;
  std::array<std::int8_t, 3> codes_{};  // Of the layout's three symbols.
  bool has_letters_ = false;
};

}  // namespace fourfold::core
