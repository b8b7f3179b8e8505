#pragma once

#include "books/book/writer.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

inline std::vector<Level> solved_levels(const Coverage& coverage) {
  Solver solver({.board = coverage.board()});
  std::vector<Level> levels = walk(coverage, {});
  for (std::size_t leaf = 0; leaf < levels.back().size(); ++leaf) {
    levels.back().set_score(leaf,
                            solver.score(levels.back().position(leaf), {.weak = coverage.weak}));
  }
  back_up(levels, coverage.weak, {});
  return levels;
}

inline std::unique_ptr<Book> book_from(std::string bytes, std::size_t cache_bytes = kMiB) {
  return open_book(std::make_unique<FileContents>("test.book", std::move(bytes)), cache_bytes);
}

inline std::unique_ptr<Book> book_of(const Coverage& coverage, const std::vector<Level>& levels) {
  return book_from(encode_book(coverage, levels, Origin::kSolved, {}));
}

}  // namespace fourfold::core
