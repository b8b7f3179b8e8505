#pragma once

#include <cstddef>

#include "game/connect4/board.hpp"

namespace fourfold::core {

/// What a kernel is compiled for. A value of 0 is taken from the board at run time.
template <int WordBits, int LineLength = 0, int Width = 0, int Height = 0>
struct Fixed {
  static constexpr int kBits = WordBits;
  static constexpr int kLineLength = LineLength;
  static constexpr int kWidth = Width;
  static constexpr int kHeight = Height;
  static constexpr bool kIsStandard = LineLength == 4 && Width == 7 && Height == 6;
  /// In the body of a lemma: four directions of lines and a key, unless they can be packed.
  static constexpr std::size_t kLemmaWords = kIsStandard ? 2
                                             : WordBits == 64 && LineLength == 4
                                                 ? 3
                                                 : 5 * WordBits / 64;
};

/// Calls `use` with the quickest of the five kernels that fits the board.
constexpr auto with_fixed(Board board, auto use) {
  if (board == Board()) return use(Fixed<64, 4, 7, 6>());
#ifdef __wasm__
  // Users download the module, and the other two kernels would make it 85 KB larger.
  return board.bits() <= 64 && board.has_usual_lines() ? use(Fixed<64, 4>()) : use(Fixed<128>());
#else
  if (board.bits() <= 64) return board.has_usual_lines() ? use(Fixed<64, 4>()) : use(Fixed<64>());
  return board.has_usual_lines() ? use(Fixed<128, 4>()) : use(Fixed<128>());
#endif
}

}  // namespace fourfold::core
