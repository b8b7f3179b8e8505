#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "books/book/book.hpp"
#include "books/book/strategy.hpp"

namespace fourfold::core {

/// Books of one board, which answer as one.
class BookSet final : public Oracle {
 public:
  /// The books share the cache. Strategies may be among them if moves are to be played. Throws
  /// InputError for a book of another board.
  BookSet(const std::vector<std::string>& paths, Board board, std::size_t cache_bytes,
          bool plays_moves = false);

  [[nodiscard]] Board board() const override { return board_; }
  [[nodiscard]] int deepest_ply() const override { return deepest_ply_; }
  [[nodiscard]] int deepest_ply_below(int stones) const override;
  /// Throws FileError if two of the books contradict each other. A book by cost is not asked once
  /// the score is known.
  [[nodiscard]] Bounds probe(const Position& position) const override;
  [[nodiscard]] std::optional<StoredMove> stored_move(const Position& position) const override;

  [[nodiscard]] std::vector<const Book*> books() const;

 private:
  Board board_;
  int deepest_ply_ = -1;
  std::vector<std::unique_ptr<Book>> books_;
  std::vector<Strategy> strategies_;
};

/// The books for a board in `share/fourfold` under an installation prefix. The first is the deepest
/// whole and exact one among `WxH.book` and `WxH-*.book`, or else `WxH.book` whatever it covers.
/// `WxH-cost.book` follows.
std::vector<std::string> books_under(const std::filesystem::path& prefix, Board board);
/// The same for the prefix of the running program.
std::vector<std::string> shipped_books(Board board);

}  // namespace fourfold::core
