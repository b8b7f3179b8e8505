#include "book/book.hpp"

#include "base/error.hpp"
#include "book/bitbully.hpp"
#include "book/pons.hpp"
#include "book/reader.hpp"

namespace fourfold {

std::unique_ptr<Book> open_book(std::unique_ptr<FileContents> file, std::size_t cache_bytes) {
  if (looks_like_our_book(file->bytes())) {
    return std::make_unique<BookReader>(std::move(file), cache_bytes);
  }
  if (looks_like_bitbully_book(file->bytes())) return open_bitbully_book(std::move(file));
  if (looks_like_pons_book(file->bytes())) return open_pons_book(std::move(file));
  throw FileError(file->name() +
                  ": not a book of fourfold, Pons's solver or BitBully, or a damaged one");
}

std::unique_ptr<Book> open_book(const std::string& path, std::size_t cache_bytes) {
  return open_book(std::make_unique<FileContents>(path), cache_bytes);
}

std::optional<std::string> find_book_under(const std::filesystem::path& prefix, Board board) {
  const auto path = prefix / "share" / "fourfold" / (board.name() + ".book");
  std::error_code error;
  return std::filesystem::exists(path, error) ? std::optional(path.string()) : std::nullopt;
}

std::optional<std::string> find_shipped_book(Board board) {
  std::error_code error;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", error);
  return error ? std::nullopt : find_book_under(program.parent_path().parent_path(), board);
}

}  // namespace fourfold
