#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "connect4/oracle.hpp"
#include "system/file.hpp"
#include "system/machine.hpp"

namespace fourfold {

/// Which positions a book is about, and what it says of them.
struct Coverage {
  Position root;  ///< Only what follows from this, or from its mirror image.
  int ply = 0;    ///< Only positions with at most this many stones.
  bool weak = false;

  [[nodiscard]] Board board() const { return root.board(); }
  bool operator==(const Coverage&) const = default;
};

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

/// Opens a book of ours, of Pons's solver or of BitBully, told apart by their contents. At most
/// `cache_bytes` are spent on keeping parts of it decoded.
std::unique_ptr<Book> open_book(std::unique_ptr<FileContents> file,
                                std::size_t cache_bytes = kDefaultBookCache);
std::unique_ptr<Book> open_book(const std::string& path,
                                std::size_t cache_bytes = kDefaultBookCache);

/// `share/fourfold/WxH.book` under an installation prefix, if it is there.
std::optional<std::string> find_book_under(const std::filesystem::path& prefix, Board board);
/// The same for the prefix of the running program.
std::optional<std::string> find_shipped_book(Board board);

}  // namespace fourfold
