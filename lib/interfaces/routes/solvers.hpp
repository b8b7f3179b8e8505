#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "game/search/solver.hpp"

namespace fourfold::core {

/// A solver for the home board, with half of the memory, and for the two other boards that were
/// asked for last, with a quarter each.
class Solvers {
 public:
  /// Null if the board has no book.
  using OpenBook = std::function<std::unique_ptr<Oracle>(Board, std::size_t cache_bytes)>;

  Solvers(Board home, std::size_t memory, int threads, OpenBook open_book);

  [[nodiscard]] const SolverOptions& home() const { return home_->options(); }
  /// Throws HttpError if that would take the place of a solver that is in use.
  std::shared_ptr<Solver> of(Board board);

 private:
  [[nodiscard]] std::shared_ptr<Solver> make(Board board, std::size_t memory) const;

  std::size_t memory_;
  int threads_;
  OpenBook open_book_;
  std::shared_ptr<Solver> home_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Solver>> others_;  // The one used last is at the end.
};

}  // namespace fourfold::core
