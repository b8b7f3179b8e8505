#include "base/format.hpp"
#include "book/entries.hpp"
#include "book/writer.hpp"
#include "bookgen/merge.hpp"
#include "jobs/parallel.hpp"
#include "notation/moves.hpp"

namespace fourfold::core {
namespace {

using OpenBooks = std::vector<std::unique_ptr<Book>>;

Coverage joint_coverage(const OpenBooks& books, bool weak) {
  const BookInfo& first = books.front()->info();
  std::vector<Root> roots;
  for (const auto& book : books) {
    const BookInfo& info = book->info();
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

/// The score on which the books agree, with each other and with what the position's moves give.
std::optional<int> agreed_score(const OpenBooks& books, const Position& position,
                                const Level* children, bool weak) {
  std::optional<int> agreed = minimax(position, children, weak);
  if (position.is_over()) return agreed;
  const Book* witness = nullptr;
  for (const auto& book : books) {
    auto score = stored_score(*book, position);
    if (!score) continue;
    if (weak) score = outcome_of(*score);
    if (agreed.value_or(*score) != *score) {
      throw InputError(fmt::format(
          "the books disagree: {} scores {} in {}, but {} {}", format_position(position), *score,
          book->info().name, *agreed,
          witness != nullptr ? "in " + witness->info().name : "by the scores of its moves"));
    }
    agreed = score;
    witness = book.get();
  }
  return agreed;
}

}  // namespace

std::uint64_t merge_books(const Merge& merge) {
  OpenBooks books;
  Origin origin = Origin::kSolved;
  for (const std::string& path : merge.paths) {
    books.push_back(open_book(path, merge.table_memory / merge.paths.size()));
    if (books.back()->info().imported) origin = Origin::kImported;
  }
  const Coverage coverage = joint_coverage(books, merge.weak);
  ReplacementFile output(merge.output, Earlier::kSameWork);
  std::vector<Level> levels = walk(coverage, merge.resources);
  const Level* children = nullptr;
  for (auto level = levels.rbegin(); level != levels.rend(); children = &*level++) {
    for_each_range(
        fmt::format("merging ply {}", level->ply()), level->size(), 4096, merge.resources.threads,
        merge.resources.observer, [&](std::size_t first, std::size_t end) {
          for (std::size_t index = first; index < end; ++index) {
            const auto score = agreed_score(books, level->position(index), children, coverage.weak);
            if (score) level->set_score(index, *score);
          }
        });
  }
  const std::string bytes = encode_book(coverage, levels, origin, merge.resources);
  output.write(bytes);
  output.commit();
  return bytes.size();
}

}  // namespace fourfold::core
