#include "game/connect4/history.hpp"

#include <set>
#include <vector>

namespace fourfold::core {
namespace {

constexpr std::size_t kMostDeadEnds = 20000;

/// Takes stones from the tallest columns first, which keeps the most choices open.
bool retrace(Bits start, const Position& position, Moves& moves, std::set<Bits>& dead_ends) {
  if (position.occupied() == start) return true;
  if (dead_ends.size() >= kMostDeadEnds || dead_ends.contains(position.occupied())) return false;
  const Board board = position.board();
  const Bits tops = position.waiter_tops() & ~start;
  for (int row = board.height() - 1; row >= 0; --row) {
    if ((tops >> row & board.bottom_row()) == 0) continue;
    for (int column = board.width() - 1; column >= 0; --column) {
      if ((tops & board.cell(column, row)) == 0) continue;
      const auto earlier = before_move(position, column);
      if (earlier && retrace(start, *earlier, moves, dead_ends)) {
        moves.push_back(column);
        return true;
      }
    }
  }
  dead_ends.insert(position.occupied());
  return false;
}

/// Decides whether stones can be taken off the tops of their columns, by each side in turn.
template <class Word>
class Unstacker {
 public:
  /// The side of `next` begins, with one of the `choices`.
  bool clears(Word next, Word other, Word choices) {
    const Word all = next | other;
    // Stones that lie on others go first, since an emptied column offers no more choices.
    for (Word tops : {choices & (all << 1), choices & ~(all << 1)}) {
      for (; tops != 0; tops &= tops - 1) {
        if (clears(other, next ^ (tops & -tops))) return true;
      }
    }
    return false;
  }

 private:
  static constexpr int kSlotBits = 13;

  bool clears(Word next, Word other) {
    if (next == 0) return true;
    const std::pair stones{next, other};
    auto& dead_end = dead_ends_[slot_of(next + 3 * other)];
    if (dead_end == stones) return false;
    if (clears(next, other, next & ~((next | other) >> 1))) return true;
    dead_end = stones;
    return false;
  }

  static std::size_t slot_of(Bits stones) {
    return (static_cast<std::uint64_t>(stones + (stones >> 64)) * 0x9e3779b97f4a7c15) >>
           (64 - kSlotBits);
  }

  // They hold for any position of any board, and neighbours in key order share many.
  std::vector<std::pair<Word, Word>> dead_ends_ = decltype(dead_ends_)(std::size_t{1} << kSlotBits);
};

template <class Word>
bool can_unstack(Bits waiter, Bits mover, Bits last_moves) {
  thread_local Unstacker<Word> unstacker;
  return unstacker.clears(static_cast<Word>(waiter), static_cast<Word>(mover),
                          static_cast<Word>(last_moves));
}

}  // namespace

bool has_stones_of(const Position& start, const Position& position) {
  return (start.occupied() & ~position.occupied()) == 0 &&
         (position.first_player() & start.occupied()) == start.first_player();
}

std::optional<Position> before_move(const Position& position, int column) {
  const Board board = position.board();
  const Bits top = position.waiter_tops() & board.column_cells(column);
  if (top == 0 || board.has_line(position.waiter() ^ top)) return std::nullopt;
  return Position(board, position.waiter() ^ top, position.occupied() ^ top);
}

std::optional<Moves> find_moves_between(const Position& start, const Position& position) {
  if (!has_stones_of(start, position)) return std::nullopt;
  Moves moves;
  std::set<Bits> dead_ends;
  return retrace(start.occupied(), position, moves, dead_ends) ? std::optional(moves)
                                                               : std::nullopt;
}

bool follows_from(const Position& start, const Position& position) {
  if (!has_stones_of(start, position)) return false;
  const Bits added = position.occupied() ^ start.occupied();
  if (added == 0) return true;
  const Board board = position.board();
  const Bits beginners =
      start.stones() % 2 == position.stones() % 2 ? position.mover() : position.waiter();
  if ((beginners & added & ~(added << 1)) == 0 || board.has_line(position.mover())) return false;
  // Only the last move may have made a line. If none stood before it, none stood earlier.
  Bits last_moves = position.waiter_tops() & added;
  if (position.is_lost()) {
    for (Bits tops = last_moves; tops != 0; tops &= tops - 1) {
      if (board.has_line(position.waiter() ^ (tops & -tops))) last_moves ^= tops & -tops;
    }
  }
  const auto unstack = board.bits() <= 64 ? can_unstack<std::uint64_t> : can_unstack<Bits>;
  return unstack(position.waiter() & added, position.mover() & added, last_moves);
}

}  // namespace fourfold::core
