#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "books/book/coverage.hpp"
#include "game/connect4/oracle.hpp"
#include "plumbing/system/file.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {

struct BookInfo {
  std::string name;
  std::string format;
  Coverage coverage;
  int first_ply = 0;      ///< It holds no position with fewer stones.
  bool complete = true;   ///< It holds every covered position from `first_ply` on.
  bool imported = false;  ///< Its scores come from another tool.
};

/// A book of any format. Whatever meets damage throws a FileError that names the file.
class Book : public Oracle {
 public:
  [[nodiscard]] const BookInfo& info() const { return info_; }
  [[nodiscard]] Board board() const final { return info_.coverage.board(); }
  [[nodiscard]] int deepest_ply() const final { return info_.coverage.ply; }

 protected:
  explicit Book(BookInfo info) : info_(std::move(info)) {}

 private:
  BookInfo info_;
};

constexpr std::size_t kDefaultBookCache = 256 * kMiB;

/// Whether the bytes start, or are as long, as a book of a known format.
bool looks_like_book(std::string_view bytes);

/// Opens a book of ours, of Pons's solver or of BitBully, told apart by their contents. At most
/// `cache_bytes` are spent on keeping parts of it decoded.
std::unique_ptr<Book> open_book(std::unique_ptr<FileContents> file,
                                std::size_t cache_bytes = kDefaultBookCache);
std::unique_ptr<Book> open_book(const std::string& path,
                                std::size_t cache_bytes = kDefaultBookCache);

/// The best book for a board in `share/fourfold` under an installation prefix: the deepest whole
/// and exact one among `WxH.book` and `WxH-*.book`, or else `WxH.book` whatever it covers.
std::optional<std::string> find_book_under(const std::filesystem::path& prefix, Board board);
/// The same for the prefix of the running program.
std::optional<std::string> find_shipped_book(Board board);

}  // namespace fourfold::core
