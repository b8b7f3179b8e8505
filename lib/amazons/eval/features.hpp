#pragma once

#include <array>

namespace fourfold::core::amazons {

/// What is counted for each side. A *distance* is the fewest moves in which a side's nearest queen
/// gets to an empty square, moving as a queen or as a king.
enum SideFeature {
  kNearerAsQueen,  ///< Squares: the side's territory by queen distance.
  kNearerAsKing,
  kNearerBothWays,
  kFarNearerAsKing,  ///< By two steps or more.
  kExclusive,        ///< Squares that the other side cannot reach at all.
  kDeadEnds,         ///< Squares of its territory with at most one neighbour that is not an arrow.
  kOneQueenMove,     ///< Squares within that distance, as are the next four.
  kTwoQueenMoves,
  kOneKingStep,
  kTwoKingSteps,
  kThreeKingSteps,
  kSafeMoves,     ///< Squares one queen move away, and more than two for the other side.
  kActiveQueens,  ///< Queens next to a square that the other side can reach.
  kRoom,          ///< Squares within two king steps of a queen, summed over the queens.
  kLackOfRoom,    ///< How far that falls short of eight, summed over the active queens.
  kLackOfExits,   ///< How far their empty neighbours fall short of three.
  kSideFeatures,
};

/// The mover's features come first, then the waiter's, then these. They tell the game's phase.
enum SharedFeature {
  kQueenTies = 2 * kSideFeatures,
  kKingTies,
  kBothInOneMove,
  kBothInTwoMoves,
  kEmptySquares,
  kParity,  ///< Of the squares that either side can reach: it tells who would get the last.
  kFeatures,
};

using Features = std::array<int, kFeatures>;

}  // namespace fourfold::core::amazons
