#pragma once

#include <string>
#include <vector>

#include "books/book/walk.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

constexpr Cause kRowsOfOtherBoard{"rows that may be of another board"};

/// Makes a book again from the rows of its export or dump, in any order. They name no roots, so
/// these are found as the shortest starts of their lines from which nothing is missing.
class TableImport {
 public:
  explicit TableImport(Board board) : board_(board) {}

  /// `moves` lead to the position, or are empty. `weak` says that the score is only an outcome.
  void add(const Position& position, const Moves& moves, int score, bool weak);
  /// The bytes of the book. Throws InputError if the rows contradict each other, or a brief search.
  std::string finish(Solver& solver, const Resources& resources);

 private:
  /// The rows of one ply, as they came.
  struct Rows {
    KeyList keys;
    std::vector<std::int8_t> scores;
    std::string lines;  // For each row a byte for each move, or as many of -1.
  };

  [[nodiscard]] Level sorted(int ply) const;
  [[nodiscard]] std::vector<Root> find_roots(const std::vector<Level>& given,
                                             const Resources& resources,
                                             std::vector<Level>& of_last_root) const;

  Board board_;
  std::vector<Rows> rows_;
  std::optional<bool> weak_;
};

}  // namespace fourfold::core
