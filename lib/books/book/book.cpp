#include "books/book/book.hpp"

#include "books/book/bitbully.hpp"
#include "books/book/cost_book.hpp"
#include "books/book/pons.hpp"
#include "books/book/reader.hpp"
#include "books/book/strategy.hpp"

namespace fourfold::core {

void Census::count(const Position& position, int score) {
  const int result = position.first_player_moves() ? score : -score;
  (result > 0 ? won : result < 0 ? lost : drawn) += position.is_symmetric() ? 1 : 2;
}

Census& Census::operator+=(const Census& more) {
  return *this = {won + more.won, drawn + more.drawn, lost + more.lost};
}

void Book::check_integrity() const {
  for (int ply = info_.first_ply; ply <= deepest_ply(); ++ply) check_ply(ply);
}

bool looks_like_book(std::string_view bytes) {
  return bytes.starts_with(kBookSignature.magic()) ||
         bytes.starts_with(kCostBookSignature.magic()) || looks_like_bitbully_book(bytes) ||
         looks_like_pons_book(bytes);
}

std::unique_ptr<Book> open_book(std::unique_ptr<FileContents> file, std::size_t cache_bytes) {
  if (file->bytes().starts_with(kBookSignature.magic()))
    return std::make_unique<BookReader>(std::move(file), cache_bytes);
  if (file->bytes().starts_with(kCostBookSignature.magic()))
    return std::make_unique<CostBook>(std::move(file));
  if (looks_like_strategy(file->bytes()))
    throw InputError(file->name() + " is a strategy, which holds moves and no scores");
  if (looks_like_bitbully_book(file->bytes())) return open_bitbully_book(std::move(file));
  if (looks_like_pons_book(file->bytes())) return open_pons_book(std::move(file));
  throw FileError(file->name() +
                  ": not a book of fourfold, Pons's solver or BitBully, or a damaged one");
}

std::unique_ptr<Book> open_book(const std::string& path, std::size_t cache_bytes) {
  return open_book(std::make_unique<FileContents>(path), cache_bytes);
}

}  // namespace fourfold::core
