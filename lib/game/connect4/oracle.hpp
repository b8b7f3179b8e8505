#pragma once

#include "game/connect4/score.hpp"
#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// Stored knowledge of scores, such as a book. Any number of threads may consult it at once.
class Oracle {
 public:
  virtual ~Oracle() = default;

  [[nodiscard]] virtual Board board() const = 0;
  /// It knows no position with more stones than this.
  [[nodiscard]] virtual int deepest_ply() const = 0;
  /// What it knows of an unfinished position: everything, the outcome, or nothing.
  [[nodiscard]] virtual Bounds probe(const Position& position) const = 0;
};

constexpr Cause kBookOfOtherBoard{"book of another board"};

/// Throws InputError if the oracle is for another board.
void require_board(const Oracle& oracle, Board board);

/// What an oracle implies for an unfinished position: its own entry, and that it is no better for
/// the last mover than any position before it. So it reaches one ply past the deepest.
Bounds implied_by(const Oracle& oracle, const Position& position);

}  // namespace fourfold::core
