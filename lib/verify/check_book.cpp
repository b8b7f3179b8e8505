#include "verify/check_book.hpp"

#include <set>

#include "base/format.hpp"
#include "book/entries.hpp"
#include "book/reader.hpp"
#include "jobs/parallel.hpp"
#include "verify/book_sample.hpp"
#include "verify/fault_counter.hpp"

namespace fourfold::core {
namespace {

Summary check_integrity(const Book& book) {
  const auto* ours = dynamic_cast<const BookReader*>(&book);
  if (ours == nullptr) return {.name = "integrity", .remark = "this format has no checksums"};
  ours->check_integrity();
  return {.name = "integrity",
          .passed = 1,
          .remark = "every checksum is right",
          .is_independent = true};
}

/// The walk finds what is missing; the count finds what should not be there.
void check_entry_count(const Book& book, const Level& level, std::uint64_t found,
                       FaultCounter& counter) {
  const auto* ours = dynamic_cast<const BookReader*>(&book);
  if (ours == nullptr) return;
  const std::uint64_t held = ours->header().sections[level.ply() - book.info().first_ply].entries;
  if (held > found)
    counter.fail(
        fmt::format("ply {} has {} entries that no game reaches", level.ply(), held - found));
}

/// Returns how many of these positions the book holds.
std::uint64_t check_entries(const BookInfo& info, const Level& level, const Level* children,
                            std::size_t first, std::size_t end, FaultCounter& counter) {
  std::uint64_t held = 0;
  std::uint64_t passed = 0;
  for (std::size_t index = first; index < end; ++index) {
    const Position position = level.position(index);
    if (position.is_over()) continue;
    const auto stored = level.score(index);
    if (!stored) {
      if (info.complete) counter.fail("missing from the book", position);
      continue;
    }
    ++held;
    const auto derived = minimax(position, children, info.coverage.weak);
    if (derived == stored) {
      ++passed;
    } else if (derived) {
      counter.fail(fmt::format("the book has {}, but its moves give {}", *stored, *derived),
                   position, derived, stored);
    }
  }
  counter.pass(passed);
  return held;
}

Summary check_consistency(const Book& book, const std::vector<Level>& levels,
                          const BookChecks& checks) {
  const BookInfo& info = book.info();
  FaultCounter counter("consistency", checks);
  for (std::size_t depth = 0; depth < levels.size(); ++depth) {
    const Level& level = levels[depth];
    if (level.ply() < info.first_ply) continue;
    const Level* children = depth + 1 < levels.size() ? &levels[depth + 1] : nullptr;
    std::atomic<std::uint64_t> found = 0;
    for_each_range(fmt::format("checking ply {}", level.ply()), level.size(), 4096,
                   checks.resources.threads, checks.resources.observer,
                   [&](std::size_t first, std::size_t end) {
                     found += check_entries(info, level, children, first, end, counter);
                   });
    check_entry_count(book, level, found, counter);
  }
  Summary result = counter.summary(/*is_independent=*/true);
  result.remark = result.passed + result.failed == 0 ? "no entry follows from others"
                  : info.complete ? "completeness, and each entry against its moves"
                                  : "each entry against its moves, where the book has them";
  return result;
}

}  // namespace

void check_book(const Book& book, Solver& solver, const BookChecks& checks) {
  checks.on_result(check_integrity(book));
  const std::vector<Level> levels = read_levels(book, book.deepest_ply(), checks.resources);
  checks.on_result(check_consistency(book, levels, checks));
  const Coverage& coverage = book.info().coverage;
  std::set<int> last_plies;
  for (const Root& root : coverage.roots) last_plies.insert(root.ply);
  for (const int ply : last_plies) {
    const Level* level = &levels[ply - coverage.first_ply()];
    checks.on_result(
        check_leaves(coverage, *level, ply < coverage.ply ? level + 1 : nullptr, solver, checks));
  }
}

}  // namespace fourfold::core
