#pragma once

#include "amazons/exact/areas.hpp"

namespace fourfold::core::amazons {

/// How likely the move that led to `reply` is to win, and to do so with a small proof. It decides
/// no outcome. The weights gave the fewest nodes on seeded positions of small boards, where the
/// player's network is both slower and worse: it sees the lead, but not how soon the bounds will
/// show it.
template <class Set>
int promise_of(const Test<Set>& reply, Set their_range) {
  const Set own_range = range_of(reply.waiter, reply.empty);
  const Set own_exits = around(reply.waiter) & reply.empty;
  const Set their_exits = around(reply.mover) & reply.empty;
  int exits_by_queen = 0;
  for (const Square queen : each(reply.waiter))
    exits_by_queen += count(kNeighbours<Set>[queen] & reply.empty);
  return 14 * (count(own_range) - count(their_range)) +
         6 * (count(own_exits) - count(their_exits)) + 4 * count(around(own_exits) & reply.empty) +
         3 * exits_by_queen - 4 * count(reply.mover & around(reply.empty)) -
         3 * count(reply.mover & around(own_range));
}

}  // namespace fourfold::core::amazons
