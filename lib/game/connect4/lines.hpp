#pragma once

// Lines, for sets of cells in any kind of word. `stride` and `length` are those of the Board. The
// functions are always inlined, so that a caller's constants make them quicker.

#include <initializer_list>

namespace fourfold::core {

/// The first cells of the lines in one direction that a set of cells fills, or nearly fills.
template <class Word>
struct FilledLines {
  Word wholly;
  Word but_for_one;  ///< Or fewer. Such a line may run off the board.
  Word but_for_two;
};

/// A line's cells are `step` bits apart. It is built from its far end, two cells at a time.
template <class Word>
[[gnu::always_inline]] inline FilledLines<Word> filled_lines(Word cells, int step, int length) {
  const Word both = cells & (cells >> step);
  const Word either = cells | (cells >> step);
  Word wholly = length % 2 != 0 ? cells : both;
  Word but_for_one = length % 2 != 0 ? ~Word{} : either;
  Word lacks_three = 0;
  for (int left = length - 2; left > 0; left -= 2) {
    wholly >>= 2 * step;
    but_for_one >>= 2 * step;
    lacks_three = ~(wholly | (either & but_for_one) | (both & ~(lacks_three >> (2 * step))));
    but_for_one = (either & wholly) | (both & but_for_one);
    wholly &= both;
  }
  return {wholly, but_for_one, ~lacks_three};
}

template <class Word>
[[gnu::always_inline]] inline bool has_line_in(Word stones, int stride, int length) {
  Word starts = 0;
#pragma GCC unroll 4
  for (const int step : {1, stride - 1, stride, stride + 1})
    starts |= filled_lines(stones, step, length).wholly;
  return starts != 0;
}

/// The cells that would complete a line, among stones and bits off the board.
template <class Word>
[[gnu::always_inline]] inline Word completing_cells_in(Word stones, int stride, int length) {
  Word cells = 0;
#pragma GCC unroll 4
  for (const int step : {1, stride - 1, stride, stride + 1}) {
    if (length == 4) {  // The same in half the time.
      const Word two_after = (stones >> step) & (stones >> (2 * step));
      const Word two_before = (stones << step) & (stones << (2 * step));
      cells |= (two_after & ((two_after >> step) | (stones << step))) |
               (two_before & ((two_before << step) | (stones >> step)));
    } else {
      Word line = filled_lines(stones, step, length).but_for_one;
      for (int place = 0; place < length; ++place, line <<= step) cells |= line;
    }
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
