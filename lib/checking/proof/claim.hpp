#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "plumbing/base/error.hpp"

namespace fourfold::core::proof {

constexpr Cause kProofNeedsMemory{"proof needs memory"};

/// The side to move in the claim's position, and the other.
enum class Side { kMover, kWaiter };

template <class Value>
struct BySide {
  Value of_mover{};
  Value of_waiter{};

  Value& operator[](Side side) { return side == Side::kMover ? of_mover : of_waiter; }
  const Value& operator[](Side side) const { return side == Side::kMover ? of_mover : of_waiter; }
};

/// Which game is played. The checker takes nothing from the search, so this is not its Board.
struct Variant {
  int width = 0;
  int height = 0;
  int line_length = 4;
};

/// That a position has a score.
struct Claim {
  struct Stone {
    int column;
    Side owner;

    bool operator==(const Stone&) const = default;
  };

  Variant variant;
  std::vector<Stone> stones;  ///< In an order in which they can be dropped.
  int score = 0;
  bool weak = false;  ///< The score is 1, 0 or -1, and stands for a win, a draw or a loss.

  /// The least that a side must be shown to get. One that is said just to lose has nothing to show.
  [[nodiscard]] int target(Side side) const {
    const int share = side == Side::kMover ? score : -score;
    return weak && share < 0 ? -variant.width * variant.height : share;
  }
  [[nodiscard]] std::vector<int> columns() const {
    std::vector<int> columns(stones.size());
    for (std::size_t stone = 0; stone < stones.size(); ++stone)
      columns[stone] = stones[stone].column;
    return columns;
  }
};

/// The stones of a game in which the sides take turns.
inline std::vector<Claim::Stone> stones_of_game(const std::vector<int>& columns) {
  std::vector<Claim::Stone> stones;
  for (const int column : columns) {
    const bool by_waiter = (columns.size() - stones.size()) % 2 != 0;
    stones.push_back({column, by_waiter ? Side::kWaiter : Side::kMover});
  }
  return stones;
}

/// How a strategy deals with a position in which the opponent has a free choice.
struct Step {
  enum class Kind {
    kAllReplies,
    kPairing,   ///< By the pairing with this number. A new one has the next number.
    kReuse,     ///< By the earlier step of this age, among those with the same column heights.
    kMirrored,  ///< The same, in the mirror image.
    kForget,    ///< Drops the steps with at most this many empty cells. Another step follows.
    kDelay,     ///< By a plan that follows. Version 2 lacks it.
    kNone,      ///< The strategy has run out.
  };
  /// Numbers stay below this, which bounds the work for a step.
  static constexpr unsigned kNumbers = 1024;

  Kind kind = Kind::kAllReplies;
  unsigned number = 0;
};

/// Two cells, by `column * height + row`, in rising order.
struct Pair {
  int lower;
  int upper;
};

/// Why a proof does not hold, and the game that shows it.
struct Refutation : std::runtime_error {
  Refutation(const std::string& cause, std::vector<int> columns)
      : std::runtime_error(cause), game(std::move(columns)) {}

  std::vector<int> game;
};

}  // namespace fourfold::core::proof
