#pragma once

#include <string>
#include <vector>

#include "books/book/writer.hpp"

namespace fourfold::core {

/// Makes a book from the scores of its deepest ply. They pass through, so that only the plies above
/// are held.
class Assembler {
 public:
  /// Walks those plies. All roots must have the same ply.
  Assembler(const Coverage& coverage, const Resources& resources);
  static double memory_needed(const Coverage& coverage);

  /// Takes the next leaves in key order. Each must have its score, unless the rules give it.
  void add(Level& leaves);
  /// The bytes of the book.
  std::string finish();

 private:
  bool weak_;
  Resources resources_;
  BookWriter writer_;
  std::vector<Level> levels_;
};

}  // namespace fourfold::core
