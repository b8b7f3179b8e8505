#pragma once

#include <optional>
#include <string>
#include <vector>

#include "books/book/walk.hpp"
#include "books/bookgen/journal.hpp"

namespace fourfold::core {

struct Merge {
  std::vector<std::string> paths;
  std::string output;
  Resources resources;
  std::size_t table_memory = 64 * kMiB;  ///< For a search, or for the books' caches.
  bool weak = false;                     ///< Of books, keep only the outcomes.
  Notify notify = ignore_note;
};

/// Joins the parts of one job into its book, and returns the book's size, or nothing if the output
/// is that book already. Throws an InputError that names a missing, repeated or foreign part, and a
/// FileError for a damaged one.
std::optional<std::uint64_t> merge_parts(const Merge& merge);

constexpr Cause kMixedKinds{"weak and exact books"};

/// Joins books of one board into one that covers what any of them does, and returns its size.
/// Throws an InputError that names books which disagree.
std::uint64_t merge_books(const Merge& merge);

}  // namespace fourfold::core
