#include "books/book/book_set.hpp"

#include <algorithm>
#include <set>

#include "books/book/format.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {

BookSet::BookSet(const std::vector<std::string>& paths, Board board, std::size_t cache_bytes,
                 bool plays_moves)
    : board_(board) {
  std::vector<std::unique_ptr<FileContents>> files;
  std::size_t caches = 0;
  for (const std::string& path : paths) {
    files.push_back(std::make_unique<FileContents>(path));
    if (files.back()->bytes().starts_with(kBookSignature.magic())) ++caches;
  }
  if (caches > 0) cache_bytes /= caches;
  for (auto& file : files) {
    const std::string name = file->name();
    Board found;
    if (plays_moves && looks_like_strategy(file->bytes())) {
      found = strategies_.emplace_back(Strategy::decode(*file)).coverage().board();
    } else {
      found = books_.emplace_back(open_book(std::move(file), cache_bytes))->board();
      deepest_ply_ = std::max(deepest_ply_, books_.back()->deepest_ply());
    }
    require_board(found, board, name + ": ");
  }
}

int BookSet::deepest_ply_below(int stones) const {
  int deepest = -1;
  for (const auto& book : books_) deepest = std::max(deepest, book->deepest_ply_below(stones));
  return deepest;
}

Bounds BookSet::probe(const Position& position) const {
  Bounds known;
  const Book* informant = nullptr;
  for (const auto& book : books_) {
    // Such a book unpacks a block for each probe, which costs far more than the others' answers.
    if (known.is_exact() && book->info().cost > 0) continue;
    const Bounds both = known & book->probe(position);
    if (informant != nullptr && both.lower > both.upper) {
      throw FileError(fmt::format("{} and {} disagree about a position of {} stones",
                                  informant->info().name, book->info().name, position.stones()));
    }
    if (std::exchange(known, both) != both) informant = book.get();
  }
  return known;
}

std::optional<StoredMove> BookSet::stored_move(const Position& position) const {
  for (const Strategy& strategy : strategies_) {
    if (const auto column = strategy.move(position)) return {{*column, strategy.coverage().weak}};
  }
  for (const auto& book : books_) {
    if (const auto move = book->stored_move(position)) return move;
  }
  return std::nullopt;
}

std::vector<const Book*> BookSet::books() const {
  std::vector<const Book*> all;
  all.reserve(books_.size());
  for (const auto& book : books_) all.push_back(book.get());
  return all;
}

std::vector<std::string> books_under(const std::filesystem::path& prefix, Board board) {
  const std::string stem = (prefix / "share" / "fourfold" / board.name()).string();
  std::set<std::string> rivals;
  std::error_code error;
  for (const auto& entry :
       std::filesystem::directory_iterator(prefix / "share" / "fourfold", error)) {
    const std::string path = entry.path();
    if (path == stem + ".book" || (path.starts_with(stem + "-") && path.ends_with(".book")))
      rivals.insert(path);
  }
  const bool has_cost_book = rivals.erase(stem + "-cost.book") > 0;
  std::vector<std::string> paths(rivals.erase(stem + ".book"), stem + ".book");
  const auto worth = [&](const std::string& path) {
    const BookInfo info = open_book(path, 0)->info();
    const bool serves = info.coverage.board() == board && info.coverage.is_whole() &&
                        !info.coverage.weak && info.complete && info.first_ply == 0;
    return serves ? info.coverage.ply : -1;
  };
  int deepest = paths.empty() || rivals.empty() ? -1 : worth(paths[0]);
  for (const std::string& path : rivals) {
    const int ply = worth(path);
    if (ply > deepest) paths = {path};
    deepest = std::max(deepest, ply);
  }
  if (has_cost_book) paths.push_back(stem + "-cost.book");
  return paths;
}

std::vector<std::string> shipped_books(Board board) {
  std::error_code error;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", error);
  if (error) return {};
  return books_under(program.parent_path().parent_path(), board);
}

}  // namespace fourfold::core
