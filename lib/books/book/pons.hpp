#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "books/book/walk.hpp"

namespace fourfold::core {

// The book of Pascal Pons's solver: a hash table with one entry to a slot.

bool looks_like_pons_book(std::string_view bytes);
std::unique_ptr<Book> open_pons_book(std::unique_ptr<FileContents> file);

struct PonsBook {
  std::string bytes;
  std::uint64_t kept = 0;
  std::uint64_t crowded_out = 0;  ///< Their slots went to positions with fewer stones.
};

/// The levels must have exact scores. Throws InputError if the format cannot tell their keys apart.
PonsBook encode_pons_book(Board board, const std::vector<Level>& levels);

}  // namespace fourfold::core
