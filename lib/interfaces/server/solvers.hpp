#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "game/search/solver.hpp"

namespace fourfold::core {

struct SolversOptions {
  Board board;
  std::vector<std::string> books;  ///< For that board, instead of the shipped one.
  bool uses_shipped_books = true;
  std::size_t memory = 0;
};

/// A solver for the server's own board, with half of the memory, and for the two other boards that
/// were asked for last, with a quarter each.
class Solvers {
 public:
  Solvers(SolversOptions options, int places);

  [[nodiscard]] const Solver& home() const { return *home_; }
  /// Throws HttpError if that would take the place of a solver that is in use.
  std::shared_ptr<Solver> of(Board board);

 private:
  [[nodiscard]] std::shared_ptr<Solver> make(Board board, std::size_t memory) const;

  SolversOptions options_;
  int places_;
  std::shared_ptr<Solver> home_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Solver>> others_;  // The one used last is at the end.
};

}  // namespace fourfold::core
