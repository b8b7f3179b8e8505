#include "checking/verify/check_cost_book.hpp"

#include <numeric>

#include "books/book/entries.hpp"
#include "checking/verify/book_sample.hpp"
#include "checking/verify/fault_counter.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// No move may be better than the entry, and the one that the book plays must be as good.
void check_moves_of(const Book& book, const Position& position, int score, FaultCounter& counter) {
  const auto played = book.stored_move(position);
  bool is_compared = false;
  for (const int column : position.legal_moves()) {
    const Position next = position.after(column);
    const auto reply = next.is_over() ? minimax(next, nullptr, book.info().coverage.weak)
                                      : stored_score(book, next);
    const bool is_played = played && played->column == column;
    if (reply ? -*reply > score || (is_played && -*reply < score)
              : is_played && next.stones() <= book.deepest_ply()) {
      return counter.fail(
          fmt::format("the book has {}, but column {} does not bear that out", score, column + 1),
          position);
    }
    is_compared = is_compared || reply;
  }
  if (is_compared) counter.pass();
}

}  // namespace

void check_cost_book(const Book& book, Solver& solver, const BookChecks& checks) {
  const BookInfo& info = book.info();
  FaultCounter consistency("consistency", checks);
  LeafSample chosen(checks.sample, checks.seed);
  for_each_entry(book, checks.resources, [&](const Position& position, int score) {
    chosen.offer({chosen.offered()});
    check_moves_of(book, position, score, consistency);
  });
  Summary compared = consistency.summary(/*is_independent=*/true);
  compared.remark = "each entry against its moves, where the book has them";
  checks.on_result(compared);

  const Leaves sample = chosen.take();
  if (sample.empty()) return checks.on_result({.name = "sample", .remark = "no entry was drawn"});
  std::vector<KeyList> keys;
  for (int ply = 0; ply <= book.deepest_ply(); ++ply)
    keys.emplace_back(HuffmanKey::length(book.board(), ply));
  std::uint64_t passed = 0;
  auto next = sample.begin();
  for_each_entry(book, checks.resources, [&](const Position& position, int /*score*/) {
    if (next == sample.end() || *next != passed++) return;
    keys[position.stones()].add(folded_huffman_key(position));
    ++next;
  });

  BookChecks unsaved = checks;
  unsaved.journal.clear();
  Summary total{
      .name = "sample",
      .remark = fmt::format("{} of the {} entries",
                            sample.size() == chosen.offered() ? "all" : "some", chosen.offered()),
      .is_independent = checks.memory_for_proof.has_value()};
  for (int ply = book.deepest_ply(); ply >= 0; --ply) {
    if (keys[ply].size() == 0) continue;
    keys[ply].sort();
    Level level(book.board(), ply, std::move(keys[ply]));
    read_scores(book, level, checks.resources);
    Leaves all(level.size());
    std::iota(all.begin(), all.end(), 0);
    const Summary part = confirm_scores(info.coverage, level, std::move(all), solver, unsaved);
    total.passed += part.passed;
    total.failed += part.failed;
  }
  checks.on_result(total);
}

}  // namespace fourfold::core
