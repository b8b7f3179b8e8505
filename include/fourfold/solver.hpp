#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fourfold/book.hpp"

namespace fourfold::v1 {

struct SolverOptions {
  Size size{};
  int threads = 0;         ///< 0 for the cores that the process may use.
  std::size_t memory = 0;  ///< Bytes; 0 for the tools' default. Only what is needed is touched.
  std::optional<Book> book{};
  bool use_shipped_book = true;  ///< If `book` is empty.
};

struct Query {
  bool weak = false;  ///< Only win, draw or loss: 1, 0 or -1.
  Observer observer{};
};

/// Solves positions of one size, and keeps what it learns for the next. Scores are for the side to
/// move: above 0 it wins, and the higher the sooner. Calls from several threads take turns.
class FOURFOLD_EXPORT Solver {
 public:
  explicit Solver(const SolverOptions& options = {});
  ~Solver();
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;

  [[nodiscard]] Size size() const;

  int solve(const Position& position, const Query& query = {});
  /// The scores in the same order, found on all threads.
  std::vector<int> solve_many(std::span<const Position> positions, const Query& query = {});
  /// For each column, the score of the player who chooses it; nothing if it cannot be chosen.
  std::vector<std::optional<int>> analyze(const Position& position, const Query& query = {});
  /// The most central of the best columns, the left one on a tie; nothing if the game is over.
  std::optional<int> best_move(const Position& position, const Query& query = {});
  /// The plies until the game ends with best play.
  int plies_left(const Position& position, const Observer& observer = {});

 private:
  struct Data;

  std::unique_ptr<Data> data_;
};

}  // namespace fourfold::v1
