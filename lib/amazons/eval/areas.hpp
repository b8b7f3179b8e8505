#pragma once

// What can be told of an outcome without a search.

#include <climits>
#include <optional>
#include <span>
#include <utility>

#include "amazons/state/state.hpp"

namespace fourfold::core::amazons {

/// The board in machine words, where all is about twice as quick, if it lies in the northern half.
inline std::optional<Bitboards<std::uint64_t>> narrowed(const Bitboards<>& board) {
  if ((board.mover | board.waiter | board.empty) >> (kSquares / 2) != 0) return std::nullopt;
  return {{static_cast<std::uint64_t>(board.mover), static_cast<std::uint64_t>(board.waiter),
           static_cast<std::uint64_t>(board.empty), board.spare}};
}

/// A *territory*, a region that one side has to itself, is worth the moves that can be made in it.
/// This turns them into spare moves.
Bitboards<> without_territories(const Bitboards<>& board, const auto& moves_in) {
  Bitboards<> rest{.spare = board.spare};
  for_each_region(board, [&](const Bitboards<>& region) {
    if (region.waiter == 0) {
      rest.spare += moves_in(region);
    } else if (region.mover == 0) {
      rest.spare -= moves_in(Bitboards<>{region.waiter, 0, region.empty});
    } else {
      rest = {rest.mover | region.mover, rest.waiter | region.waiter, rest.empty | region.empty,
              rest.spare};
    }
  });
  return rest;
}

/// Steps as a king and shoots back, for as long as it can, and takes those squares out of `open`.
/// It goes where it has the fewest ways on, but not none, which leaves few squares behind.
template <class Set>
int walk(Square square, Set& open) {
  int steps = 0;
  for (Set ways; (ways = kNeighbours<Set>[square] & open) != 0; ++steps) {
    unsigned fewest = ~0U;
    square = first_of(ways);
    for (const Square next : each((ways & (ways - 1)) != 0 ? ways : 0)) {
      const unsigned exits = count(kNeighbours<Set>[next] & open) - 1;
      if (exits < fewest) square = next;
      fewest = std::min(fewest, exits);
    }
    open ^= Set{1} << square;
  }
  return steps;
}

/// By how many moves a side is sure to outnumber its opponent, who is joined to the `shared`
/// squares.
///
/// Its queens only step as kings and shoot back, so they never open a square. The opponent thus
/// stays within the shared squares, and each move of either side there uses one of them up.
///
/// All other squares are private. A queen beside them, be it a blocker in a doorway, can walk there
/// whenever it likes. A queen that has no such walk may take one step into the shared squares, if
/// it is sure to find one free: each move of the opponent before then takes at most two, and each
/// such step of its own side takes one. Those steps are made first, from the most hemmed-in queen
/// on.
template <class Set>
int sure_lead(Set queens, Set shared, Set unshared, bool moves_first) {
  std::array<int, kQueensPerSide> by_exits{INT_MAX, INT_MAX, INT_MAX, INT_MAX};
  for (const Square queen : each(queens)) {
    int rank = count(kNeighbours<Set>[queen] & shared) << 8 | queen;
    // Sorted without a branch, since none here could be predicted.
#pragma GCC unroll 4
    for (int& place : by_exits) rank = std::max(rank, std::exchange(place, std::min(place, rank)));
  }
  int lead = -count(shared);
  int opponents_turns = moves_first ? 0 : 1;
  Set stepped = 0;
  for (const int rank : std::span(by_exits).first(count(queens))) {
    const auto queen = static_cast<Square>(rank);
    const int steps = walk(queen, unshared);
    const int sure_exits = (rank >> 8) - 2 * opponents_turns;
    lead += steps;
    if (steps > 0 || sure_exits <= count(stepped & around(kNeighbours<Set>[queen] & shared)))
      continue;
    stepped |= Set{1} << queen;
    ++opponents_turns;
    lead += 2;
  }
  return lead;
}

/// What is hoped for from steps into the shared squares. More is too rare to be worth the count.
constexpr int lead_from_steps(bool moves_first) { return moves_first ? 4 : 2; }

/// Whether that lead over the `others` is at least `needed`.
template <class Set>
bool surely_leads(Set queens, Set others, Set empty, bool moves_first, int needed) {
  const Set shared = range_of(others, empty);
  const Set unshared = empty ^ shared;
  return count(unshared) - count(shared) + lead_from_steps(moves_first) >= needed &&
         sure_lead(queens, shared, unshared, moves_first) >= needed;
}

// Whoever makes more moves wins, and the waiter also wins a tie.

inline bool surely_loses(const Bitboards<>& board) {
  return surely_leads(board.waiter, board.mover, board.empty, false, board.spare);
}

template <class Set>
bool surely_wins(const Bitboards<Set>& board) {
  return surely_leads(board.mover, board.waiter, board.empty, true, 1 - board.spare);
}

}  // namespace fourfold::core::amazons
