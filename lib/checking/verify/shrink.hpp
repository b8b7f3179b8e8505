#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "plumbing/base/progress.hpp"

namespace fourfold::core {

/// A short part of `history`, in its order, for which `shows_fault` is true; nothing if not even
/// the whole is. Unless `seconds` run out, no single item of it can be left out.
template <class Item, class Test>
std::optional<std::vector<Item>> shrink(const std::vector<Item>& history, const Test& shows_fault,
                                        double seconds) {
  // The cause is mostly recent, so ever longer ends are tried first.
  std::vector<Item> kept;
  do {
    if (kept.size() == history.size()) return std::nullopt;
    kept.assign(history.end() - std::min(2 * kept.size() + 1, history.size()), history.end());
  } while (!shows_fault(kept));

  const Stopwatch watch;
  for (std::size_t run = (kept.size() + 1) / 2; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
    for (std::size_t first = 0; first < kept.size() && watch.seconds() < seconds;) {
      std::vector<Item> fewer = kept;
      fewer.erase(fewer.begin() + first, fewer.begin() + std::min(first + run, kept.size()));
      if (!fewer.empty() && shows_fault(fewer)) {
        kept = std::move(fewer);
      } else {
        first += run;
      }
    }
  }
  return kept;
}

}  // namespace fourfold::core
