#pragma once

#include <string>
#include <vector>

#include "books/book/format.hpp"
#include "books/book/walk.hpp"

namespace fourfold::core {

enum class Origin { kSolved, kImported };

/// Compresses a book as its positions come, so that they need not all be in memory at once.
class BookWriter {
 public:
  /// A block that one of the `sources` has too is copied from there, and not compressed again.
  BookWriter(const Coverage& coverage, Origin origin, Resources resources,
             std::vector<const Book*> sources = {});

  /// Takes the unfinished positions that have a score. The plies may come in any order, and each
  /// in several levels, whose keys must rise.
  void add(const Level& level);
  /// The bytes of the book.
  std::string finish();

 private:
  struct Section {
    int ply = 0;
    std::vector<BlockHeader> index;
    std::string blocks;
    std::vector<Block> drafts;  // The last blocks of the index, which are not yet compressed.
  };

  std::vector<char> count_and_choose(const Level& level, Census& census);
  [[nodiscard]] std::string pack(int ply, const HuffmanKey& first_key, const Block& block) const;
  void compress(Section& section, const Observer& observer) const;

  BookInfo header_;
  Resources resources_;
  std::vector<const Book*> sources_;
  std::vector<Section> sections_;
};

/// The bytes of a book that holds every unfinished position of the levels that has a score.
std::string encode_book(const Coverage& coverage, const std::vector<Level>& levels, Origin origin,
                        const Resources& resources, const std::vector<const Book*>& sources = {});

}  // namespace fourfold::core
