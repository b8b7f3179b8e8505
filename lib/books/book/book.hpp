#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "books/book/coverage.hpp"
#include "game/connect4/oracle.hpp"
#include "plumbing/system/file.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {

/// Positions by their result for the first player. Mirror images and finished games count too.
struct Census {
  std::uint64_t won = 0;
  std::uint64_t drawn = 0;
  std::uint64_t lost = 0;

  void count(const Position& position, int score);
  Census& operator+=(const Census& more);
  bool operator==(const Census&) const = default;
};

/// The part of a book for one ply.
struct SectionHeader {
  std::uint64_t entries = 0;
  std::uint64_t blocks = 0;
  std::uint64_t bytes = 0;
  Census census;
};

struct BookInfo {
  std::string name;
  std::string format;
  Coverage coverage;
  int first_ply = 0;      ///< It holds no position with fewer stones.
  bool complete = true;   ///< It holds every covered position from `first_ply` on.
  bool imported = false;  ///< Its scores come from another tool.
  /// A book by cost holds only what takes a fresh solver more nodes than this. 0 for any other.
  std::uint64_t cost = 0;
  /// If given, it covers only what these players meet while they follow its moves.
  std::optional<Sides> sides;

  // Only in our own formats.
  std::size_t bytes = 0;
  std::vector<SectionHeader> sections;  ///< From the first ply on.

  [[nodiscard]] bool is_ours() const { return !sections.empty(); }
};

using EntryVisitor = std::function<void(const Position&, int score)>;

/// A book of any format. Whatever meets damage throws a FileError that names the file.
class Book : public Oracle {
 public:
  [[nodiscard]] const BookInfo& info() const { return info_; }
  [[nodiscard]] Board board() const final { return info_.coverage.board(); }
  [[nodiscard]] int deepest_ply() const final { return info_.coverage.ply; }
  /// Checks every checksum that it has.
  void check_integrity() const;

  // Other tools' formats have no checksums, and cannot list what they hold.

  virtual void check_ply(int /*ply*/) const {}
  /// Visits a ply's positions, up to mirror image.
  virtual void for_each_entry(int /*ply*/, const EntryVisitor& /*visit*/) const {}

 protected:
  explicit Book(BookInfo info) : info_(std::move(info)) {}

 private:
  BookInfo info_;
};

/// The last of `count` sorted places for which `is_reached` holds, or else 0. It has no branch to
/// mispredict.
std::size_t last_reached(std::size_t count, const auto& is_reached) {
  std::size_t place = 0;
  for (std::size_t size = count; size > 1; size -= size / 2)
    place += size / 2 * static_cast<std::size_t>(is_reached(place + size / 2));
  return place;
}

constexpr std::size_t kDefaultBookCache = 256 * kMiB;

/// Whether the bytes start, or are as long, as a book of a known format.
bool looks_like_book(std::string_view bytes);

/// Opens a book of ours, of Pons's solver or of BitBully, told apart by their contents. At most
/// `cache_bytes` are spent on keeping parts of it decoded.
std::unique_ptr<Book> open_book(std::unique_ptr<FileContents> file,
                                std::size_t cache_bytes = kDefaultBookCache);
std::unique_ptr<Book> open_book(const std::string& path,
                                std::size_t cache_bytes = kDefaultBookCache);

}  // namespace fourfold::core
