#pragma once

// Lines of four, for sets of cells in any kind of word. `stride` is that of the Board.

#include <initializer_list>

namespace fourfold::core {

template <class Word>
bool has_line_in(Word stones, int stride) {
  Word starts = 0;
#pragma GCC unroll 4
  for (const int step : {1, stride - 1, stride, stride + 1}) {
    const Word pairs = stones & (stones >> step);
    starts |= pairs & (pairs >> (2 * step));
  }
  return starts != 0;
}

template <class Word>
Word completing_cells_in(Word stones, int stride) {
  Word cells = 0;
#pragma GCC unroll 4
  for (const int step : {1, stride - 1, stride, stride + 1}) {
    const Word two_after = (stones >> step) & (stones >> (2 * step));
    const Word two_before = (stones << step) & (stones << (2 * step));
    cells |= (two_after & ((two_after >> step) | (stones << step))) |
             (two_before & ((two_before << step) | (stones >> step)));
  }
  return cells;
}

/// A threat within reach must be blocked, and no stone may go right under one.
template <class Word>
Word safe_cells_in(Word playable, Word dangers) {
  const Word urgent = playable & dangers;
  if ((urgent & (urgent - 1)) != 0) return 0;
  return (urgent != 0 ? urgent : playable) & ~(dangers >> 1);
}

}  // namespace fourfold::core
