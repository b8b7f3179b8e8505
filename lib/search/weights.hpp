#pragma once

#include <array>
#include <cstddef>

#include "connect4/board_size.hpp"

namespace fourfold::core {

/// What move ordering looks at. "Own" is the player who makes the move.
enum Feature : std::size_t {
  // Of the position after the move and the forced replies.
  kOwnThreats,        ///< Threats, but for those right above one of the opponent's.
  kOwnTimelyThreats,  ///< Those on the rows that the player gets when the board fills up.
  kCellsAboveOwn,     ///< Cells above own threats.
  kOpponentThreats,
  kForcesReply,
  kPassesTurn,  ///< The forced replies end with the opponent to move.
  kReplies,     ///< The opponent's moves that do not lose at once.
  kOwnLines,    ///< Lines that the player can still complete.
  kOwnPairs,    ///< Those that hold two stones or more.
  kOpponentLines,
  kOpponentPairs,
  kLinesBeatingFollowUp,  ///< The opponent's lines that following up would not stop.
  // Of the search so far.
  kOnTopOfLastMove,
  kCounterMove,  ///< It last answered the opponent's last move.
  kKillerMove,   ///< It last succeeded at this ply.
  kHistory,
  // Of the cell alone.
  kLinesThroughCell,
  kDistanceFromCentre,
  kCentreColumn,
  kEdgeColumn,
  kRow,
  kBottomRow,
  kTopRow,
  kSecondRowFromTop,
  kFollowerRow,  ///< An even number of cells lies above it.
  kColumn,       ///< Gives twin columns a steady order.
  kFeatureCount,
};

/// The cases that have weights of their own: yes-or-no questions, one bit each.
enum Situation : std::size_t {
  kMovesLast = 1,           ///< The player would fill the board's last cell.
  kAttacks = 2,             ///< The player needs a win, and not just to hold out.
  kFarFromHorizon = 4,      ///< Many plies remain until the test is decided.
  kVeryFarFromHorizon = 8,  ///< Instead of the last.
  kSituationCount = 12,
};

/// A move's rank is the sum of its features times these. They affect speed, never a score.
using Weights = std::array<std::array<int, kFeatureCount>, kSituationCount>;

/// The weights that bench/tune found for the board most like this one.
const Weights& tuned_weights(BoardSize board);

}  // namespace fourfold::core
