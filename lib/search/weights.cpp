#include "search/weights.hpp"

namespace fourfold::core {
namespace {

// clang-format off
constexpr Weights kFor7x6{{
#include "search/weights/7x6.inc"
}};
constexpr Weights kFor9x5{{
#include "search/weights/9x5.inc"
}};
constexpr Weights kFor10x6{{
#include "search/weights/10x6.inc"
}};
// clang-format on

}  // namespace

const Weights& tuned_weights(BoardSize board) {
  if (board.height() % 2 != 0) return kFor9x5;
  return board.width() <= 8 ? kFor7x6 : kFor10x6;
}

}  // namespace fourfold::core
