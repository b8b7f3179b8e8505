#include "books/book/shelf.hpp"

#include <algorithm>

#include "plumbing/base/format.hpp"

namespace fourfold::core {

Shelf::Shelf(const std::vector<std::string>& paths, Board board, std::size_t cache_bytes)
    : board_(board) {
  for (const std::string& path : paths) {
    const Book& book = *books_.emplace_back(open_book(path, cache_bytes / paths.size()));
    try {
      require_board(book, board);
    } catch (const InputError& error) {
      throw InputError(error.problem().after(book.info().name + ": "));
    }
    deepest_ply_ = std::max(deepest_ply_, book.deepest_ply());
  }
}

Bounds Shelf::probe(const Position& position) const {
  Bounds known;
  const Book* informant = nullptr;
  for (const auto& book : books_) {
    const Bounds both = known & book->probe(position);
    if (informant != nullptr && both.lower > both.upper) {
      throw FileError(fmt::format("{} and {} disagree about a position of {} stones",
                                  informant->info().name, book->info().name, position.stones()));
    }
    if (std::exchange(known, both) != both) informant = book.get();
  }
  return known;
}

std::vector<const Book*> Shelf::books() const {
  std::vector<const Book*> all;
  all.reserve(books_.size());
  for (const auto& book : books_) all.push_back(book.get());
  return all;
}

}  // namespace fourfold::core
