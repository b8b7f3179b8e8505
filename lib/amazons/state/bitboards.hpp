#pragma once

#include <vector>

#include "amazons/state/squares.hpp"

namespace fourfold::core::amazons {

/// Of the first half of a move, a *step*, in which only the queen has moved. It is off the board.
constexpr Square kNoArrow = 127;

struct Move {
  Square from = 0;
  Square to = 0;
  Square arrow = kNoArrow;

  bool operator==(const Move&) const = default;
};

/// A position, or a part of one, as the side to move sees it. All other squares are blocked.
template <class Set = Squares>
struct Bitboards {
  Set mover = 0;   ///< Its queens.
  Set waiter = 0;  ///< Those of the other side.
  Set empty = 0;
  /// Moves that the mover can make elsewhere, less those of the waiter: a side can answer its
  /// opponent's with its own.
  int spare = 0;

  /// Where the arrow can go after a step.
  [[nodiscard]] Set targets(Move step) const {
    return queen_reach(step.to, empty | Set{1} << step.from);
  }
  /// These two call `test` with each step, or each move, until it returns true.
  bool any_step(const auto& test) const {
    for (const Square from : each(mover)) {
      for (const Square to : each(queen_reach(from, empty))) {
        if (test(Move{from, to})) return true;
      }
    }
    return false;
  }
  bool any_move(const auto& test) const {
    return any_step([&](Move step) {
      for (const Square arrow : each(targets(step))) {
        if (test(Move{step.from, step.to, arrow})) return true;
      }
      return false;
    });
  }
  /// Appends an item for each move.
  template <class Item>
  void list_moves(std::vector<Item>& items) const {
    any_move([&](Move move) {
      items.push_back({move});
      return false;
    });
  }

  [[nodiscard]] Bitboards after(Move move) const {
    const Set change = Set{1} << move.from | Set{1} << move.to;
    return {waiter, mover ^ change, empty ^ change ^ Set{1} << move.arrow, -spare};
  }
  [[nodiscard]] Bitboards after_spare_move() const { return {waiter, mover, empty, 1 - spare}; }

  bool operator==(const Bitboards&) const = default;
};

/// Calls `visit` with each *region*: queens and the empty squares that they are joined to, through
/// each other too. Nothing played outside a region changes it. One with no empty square is left
/// out.
void for_each_region(const Bitboards<>& board, const auto& visit) {
  const Squares open = board.mover | board.waiter | board.empty;
  for (Squares queens = board.mover | board.waiter; queens != 0;) {
    const Squares region = flood(queens & -queens, open);
    queens &= ~region;
    if ((board.empty & region) != 0)
      visit(Bitboards<>{board.mover & region, board.waiter & region, board.empty & region});
  }
}

}  // namespace fourfold::core::amazons
