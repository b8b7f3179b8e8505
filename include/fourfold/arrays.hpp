#pragma once

// Boards as the arrays of game-AI libraries. A layout is named as for `solve --layout`; the empty
// name is that of `Position::cells`. Where a layout has letters, the values are their codes.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "fourfold/position.hpp"

namespace fourfold::v1 {

struct ArrayForm {
  std::vector<int> shape;  ///< Of one board, the outermost axis first.
  bool has_letters = false;
};

FOURFOLD_EXPORT ArrayForm array_form(std::string_view layout, Size size = {});

/// One board after the other. An error names the first bad position.
FOURFOLD_EXPORT std::vector<std::int8_t> to_array(std::span<const Position> positions,
                                                  std::string_view layout, Size size = {});
FOURFOLD_EXPORT std::vector<Position> from_array(std::span<const std::int8_t> values,
                                                 std::string_view layout, Size size = {});

}  // namespace fourfold::v1
