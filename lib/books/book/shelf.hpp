#pragma once

#include <memory>
#include <string>
#include <vector>

#include "books/book/book.hpp"

namespace fourfold::core {

/// Books of one board, which answer as one.
class Shelf final : public Oracle {
 public:
  /// The books share the cache. Throws InputError for a book of another board.
  Shelf(const std::vector<std::string>& paths, Board board, std::size_t cache_bytes);

  [[nodiscard]] Board board() const override { return board_; }
  [[nodiscard]] int deepest_ply() const override { return deepest_ply_; }
  /// Throws FileError if two of the books contradict each other.
  [[nodiscard]] Bounds probe(const Position& position) const override;

  [[nodiscard]] std::vector<const Book*> books() const;

 private:
  Board board_;
  int deepest_ply_ = -1;
  std::vector<std::unique_ptr<Book>> books_;
};

}  // namespace fourfold::core
