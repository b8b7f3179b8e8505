#include "books/book/entries.hpp"

#include "books/book/reader.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {

std::optional<int> stored_score(const Book& book, const Position& position) {
  const Bounds stored = book.probe(position);
  const Bounds score = book.info().coverage.weak ? stored.weak() : stored;
  return score.is_exact() ? std::optional(score.lower) : std::nullopt;
}

void for_each_stored(const Book& book, const Level& level, std::size_t first, std::size_t end,
                     const std::function<void(std::size_t index, int score)>& visit) {
  const KeyList& keys = level.keys();
  std::size_t index = first;
  if (const auto* ours = dynamic_cast<const BookReader*>(&book)) {
    // Its entries are in the same order.
    const auto match = [&](const BlockHeader& header, const Block& block, auto /*bytes*/) {
      for (const std::uint64_t entry : block.entries) {
        const HuffmanKey key = header.first_key + Block::offset_of(entry);
        while (index < end && keys[index] < key) ++index;
        if (index < end && keys[index] == key) visit(index++, Block::score_of(entry));
      }
    };
    return ours->for_each_block(level.ply(), keys[first], keys[end - 1], match);
  }
  for (; index < end; ++index) {
    const Position position = level.position(index);
    if (position.is_over()) continue;
    if (const auto score = stored_score(book, position)) visit(index, *score);
  }
}

void read_scores(const Book& book, Level& level, const Resources& resources) {
  for_each_range(fmt::format("reading ply {}", level.ply()), level.size(), kStoredAtATime,
                 resources.threads, resources.observer, [&](std::size_t first, std::size_t end) {
                   for_each_stored(book, level, first, end, [&](std::size_t index, int score) {
                     level.set_score(index, score);
                   });
                 });
}

std::vector<Level> read_levels(const Book& book, int ply, const Resources& resources) {
  std::vector<Level> levels = walk(book.info().coverage.up_to(ply), resources);
  for (Level& level : levels) read_scores(book, level, resources);
  return levels;
}

void for_each_entry(const Book& book, const Resources& resources, const EntryVisitor& visit,
                    std::optional<int> only_ply) {
  const int first = std::max(only_ply.value_or(0), book.info().first_ply);
  const int last = std::min(only_ply.value_or(book.deepest_ply()), book.deepest_ply());
  if (first > last) return;
  std::uint64_t visited = 0;
  const auto count_and_visit = [&](const Position& position, int score) {
    if (visited++ % 4096 == 0) resources.observer({"listing", visited, 0});
    visit(position, score);
  };
  if (book.info().is_ours()) {
    // Each block is checked as it is read. This keeps a damaged book from being listed in part.
    for (int ply = first; ply <= last; ++ply) book.check_ply(ply);
    for (int ply = first; ply <= last; ++ply) book.for_each_entry(ply, count_and_visit);
    return;
  }
  // Other formats leave out positions or parts of keys, so they can only be asked.
  for (const Level& level : read_levels(book, last, resources)) {
    if (level.ply() < first) continue;
    for (std::size_t index = 0; index < level.size(); ++index) {
      if (const auto score = level.score(index)) count_and_visit(level.position(index), *score);
    }
  }
}

}  // namespace fourfold::core
