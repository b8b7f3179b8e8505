#pragma once

#include <cstdint>
#include <span>

#include "game/connect4/score.hpp"

namespace fourfold::core {

/// Follows the costly nodes of a solver's searches, and may steer them. It hears of a few nodes in
/// every thousand, so it need not be quick. Any number of threads call it at once.
class Watcher {
 public:
  virtual ~Watcher() = default;

  /// A node is costly once so many have been searched beneath it.
  [[nodiscard]] virtual std::uint64_t costly_nodes() const = 0;

  struct Recalled {
    Bounds bounds;
    std::uint64_t nodes = 0;  ///< What they cost.
  };
  /// What is proven about a position, perhaps by another process.
  [[nodiscard]] virtual Recalled recall(int thread, const Position& position) const = 0;

  /// The thread begins a test of its own, of a position about which so much is known.
  virtual void begin(int thread, Bounds known) = 0;
  /// The thread is out of a test, its own or another's, decided or not.
  virtual void leave(int thread) noexcept = 0;

  struct Step {
    Position position;
    int target = 0;
    std::uint64_t nodes = 0;
    int moves_failed = 0;  ///< After a search of their own.
    int moves_left = 0;
  };
  /// Told the costly nodes that the thread is in, from the root, after every `costly_nodes` or so.
  /// If it returns true, the thread starts again from the root, and asks for advice on its way.
  virtual bool visit(int thread, std::span<const Step> path, std::uint64_t new_nodes) = 0;
  virtual void decide(const Position& position, int target, Bounds bounds, std::uint64_t nodes) = 0;

  struct Move {
    Position position;  ///< After the move and any forced replies.
    int target = 0;
    // The advice:
    Bounds known;
    bool is_begun = false;    ///< It is to be treated as costly from the start.
    bool is_advised = false;  ///< True for at least one of the moves that `known` leaves open.
  };
  /// Asked before each move of a costly node. Returns whether that move is likely to succeed.
  virtual bool advise(int thread, const Position& position, int target, bool should_succeed,
                      std::span<Move> moves) = 0;
};

}  // namespace fourfold::core
