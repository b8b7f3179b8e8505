#pragma once

#include <functional>
#include <string>

#include "book/walk.hpp"
#include "search/solver.hpp"

namespace fourfold {

/// The result of one of the three checks of a book.
struct BookCheck {
  std::string name;
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::string remark;  ///< With nothing passed or failed, why the check was skipped.
};

struct BookChecks {
  std::uint64_t sample = 0;  ///< How many positions of the deepest ply to solve afresh.
  std::uint64_t seed = 1;
  Resources resources;
  /// Both are called by one thread at a time.
  std::function<void(const std::string&)> on_fault;
  std::function<void(const BookCheck&)> on_result;
};

/// Checks in turn that the file is intact (throwing FileError if not), that every entry is there
/// and follows from its children, and a sample of the deepest ply. The solver must have no book.
void check_book(const Book& book, Solver& solver, const BookChecks& checks);

}  // namespace fourfold
