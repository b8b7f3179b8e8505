#pragma once

#include <string>
#include <vector>

#include "books/book/walk.hpp"

namespace fourfold::core {

struct Merge {
  std::vector<std::string> paths;
  std::string output;
  Resources resources;
  std::size_t table_memory = 64 * kMiB;  ///< For a search, or for the books' caches.
  bool weak = false;                     ///< Of books, keep only the outcomes.
  Notify notify = ignore_note;
};

/// Joins the parts of one job into its book. False if the output is that book already. Throws an
/// InputError that names a missing, repeated or foreign part, and a FileError for a damaged one.
bool merge_parts(const Merge& merge);

constexpr Cause kMixedKinds{"weak and exact books"};

/// Joins books of one board into one that covers what any of them does.
/// Throws an InputError that names books which disagree.
void merge_books(const Merge& merge);

}  // namespace fourfold::core
