#include "books/book/book.hpp"

#include <set>

#include "books/book/bitbully.hpp"
#include "books/book/pons.hpp"
#include "books/book/reader.hpp"
#include "books/book/strategy.hpp"
#include "plumbing/base/error.hpp"

namespace fourfold::core {

bool looks_like_book(std::string_view bytes) {
  return looks_like_our_book(bytes) || looks_like_bitbully_book(bytes) ||
         looks_like_pons_book(bytes);
}

std::unique_ptr<Book> open_book(std::unique_ptr<FileContents> file, std::size_t cache_bytes) {
  if (looks_like_our_book(file->bytes())) {
    return std::make_unique<BookReader>(std::move(file), cache_bytes);
  }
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

std::optional<std::string> find_book_under(const std::filesystem::path& prefix, Board board) {
  const auto folder = prefix / "share" / "fourfold";
  std::set<std::string> others;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(board.name() + "-") && name.ends_with(".book"))
      others.insert(entry.path());
  }
  const auto plain = folder / (board.name() + ".book");
  auto best = std::filesystem::exists(plain, error) ? std::optional(plain.string()) : std::nullopt;
  if (others.empty()) return best;

  const auto worth = [&](const std::string& path) {
    const BookInfo info = open_book(path, 0)->info();
    const bool serves = info.coverage.board() == board && info.coverage.is_whole() &&
                        !info.coverage.weak && info.complete && info.first_ply == 0;
    return serves ? info.coverage.ply : -1;
  };
  int best_worth = best ? worth(*best) : -1;
  for (const std::string& path : others) {
    const int depth = worth(path);
    if (depth > best_worth) best = path;
    best_worth = std::max(best_worth, depth);
  }
  return best;
}

std::optional<std::string> find_shipped_book(Board board) {
  std::error_code error;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", error);
  return error ? std::nullopt : find_book_under(program.parent_path().parent_path(), board);
}

}  // namespace fourfold::core
