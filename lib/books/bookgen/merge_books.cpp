#include "books/book/entries.hpp"
#include "books/book/writer.hpp"
#include "books/bookgen/merge.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

using OpenBooks = std::vector<std::unique_ptr<Book>>;

Coverage joint_coverage(const OpenBooks& books, bool weak) {
  const BookInfo& first = books.front()->info();
  std::vector<Root> roots;
  for (const auto& book : books) {
    const BookInfo& info = book->info();
    if (info.cost > 0) throw InputError(info.name + " is a book by cost, and those do not merge");
    if (book->board() != first.coverage.board()) {
      throw InputError(fmt::format("{} is for a {} board, but {} is for {}", info.name,
                                   book->board().name(), first.name,
                                   first.coverage.board().name()));
    }
    if (!weak && info.coverage.weak != first.coverage.weak) {
      throw InputError(
          fmt::format("of {} and {}, one is weak and the other exact", first.name, info.name),
          kMixedKinds);
    }
    roots.insert(roots.end(), info.coverage.roots.begin(), info.coverage.roots.end());
  }
  return {std::move(roots), weak || first.coverage.weak};
}

/// Gives some positions the scores on which the books agree, with each other and with the scores
/// that their moves have given them.
void agree_on_scores(const OpenBooks& books, Level& level, std::size_t first, std::size_t end,
                     bool weak) {
  std::vector<const Book*> witnesses(end - first);
  for (const auto& book : books) {
    for_each_stored(*book, level, first, end, [&](std::size_t index, int stored) {
      const int score = weak ? outcome_of(stored) : stored;
      const Book* witness = std::exchange(witnesses[index - first], book.get());
      if (const int agreed = level.score(index).value_or(score); agreed != score) {
        throw InputError(fmt::format(
            "the books disagree: {} scores {} in {}, but {} {}",
            format_position(level.position(index)), score, book->info().name, agreed,
            witness != nullptr ? "in " + witness->info().name : "by the scores of its moves"));
      }
      level.set_score(index, score);
    });
  }
}

}  // namespace

void merge_books(const Merge& merge) {
  OpenBooks books;
  std::vector<const Book*> sources;
  Origin origin = Origin::kSolved;
  for (const std::string& path : merge.paths) {
    books.push_back(open_book(path, merge.table_memory / merge.paths.size()));
    sources.push_back(books.back().get());
    if (books.back()->info().imported) origin = Origin::kImported;
  }
  const Coverage coverage = joint_coverage(books, merge.weak);
  ReplacementFile output(merge.output, Earlier::kSameWork);
  std::vector<Level> levels = walk(coverage, merge.resources);
  const Level* children = nullptr;
  for (auto level = levels.rbegin(); level != levels.rend(); children = &*level++) {
    back_up(*level, children, coverage.weak, merge.resources);
    for_each_range(fmt::format("merging ply {}", level->ply()), level->size(), kStoredAtATime,
                   merge.resources.threads, merge.resources.observer,
                   [&](std::size_t first, std::size_t end) {
                     agree_on_scores(books, *level, first, end, coverage.weak);
                   });
  }
  output.commit(encode_book(coverage, levels, origin, merge.resources, sources));
}

}  // namespace fourfold::core
