#include "verify/check_book.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>

#include "book/entries.hpp"
#include "book/reader.hpp"
#include "notation/moves.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace fourfold {
namespace {

/// Counts the results of several threads.
class Counter {
 public:
  Counter(std::string name, const BookChecks& checks) : name_(std::move(name)), checks_(checks) {}

  void pass(std::uint64_t count = 1) { passed_ += count; }
  void fail(const std::string& fault) {
    const std::lock_guard lock(mutex_);
    ++failed_;
    checks_.on_fault(name_ + ": " + fault);
  }
  [[nodiscard]] BookCheck result() const { return {name_, passed_, failed_, ""}; }

 private:
  std::string name_;
  const BookChecks& checks_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> passed_ = 0;
  std::uint64_t failed_ = 0;
};

BookCheck check_integrity(const Book& book) {
  const auto* ours = dynamic_cast<const BookReader*>(&book);
  if (ours == nullptr) return {.name = "integrity", .remark = "this format has no checksums"};
  ours->check_integrity();
  return {.name = "integrity", .passed = 1, .remark = "every checksum is right"};
}

/// The walk finds what is missing; the count finds what should not be there.
void check_entry_count(const Book& book, const Level& level, std::uint64_t found,
                       Counter& counter) {
  const auto* ours = dynamic_cast<const BookReader*>(&book);
  if (ours == nullptr) return;
  const std::uint64_t held = ours->header().sections[level.ply() - book.info().first_ply].entries;
  if (held > found)
    counter.fail(
        fmt::format("ply {} has {} entries that no game reaches", level.ply(), held - found));
}

BookCheck check_consistency(const Book& book, const std::vector<Level>& levels,
                            const BookChecks& checks) {
  const BookInfo& info = book.info();
  Counter counter("consistency", checks);
  for (std::size_t depth = 0; depth < levels.size(); ++depth) {
    const Level& level = levels[depth];
    if (level.ply() < info.first_ply) continue;
    const Level* children = depth + 1 < levels.size() ? &levels[depth + 1] : nullptr;
    std::atomic<std::uint64_t> found = 0;
    for_each_range(fmt::format("checking ply {}", level.ply()), level.size(), 4096,
                   checks.resources.threads, checks.resources.observer,
                   [&](std::size_t first, std::size_t end) {
                     std::uint64_t held = 0;
                     std::uint64_t passed = 0;
                     for (std::size_t index = first; index < end; ++index) {
                       const Position position = level.position(index);
                       if (position.is_over()) continue;
                       const auto stored = level.score(index);
                       if (!stored) {
                         if (info.complete)
                           counter.fail(format_position(position) + ": missing from the book");
                         continue;
                       }
                       ++held;
                       const auto derived = minimax(position, children, info.coverage.weak);
                       if (derived && derived != stored) {
                         counter.fail(fmt::format("{}: the book has {}, but its moves give {}",
                                                  format_position(position), *stored, *derived));
                       } else if (derived) {
                         ++passed;
                       }
                     }
                     found += held;
                     counter.pass(passed);
                   });
    check_entry_count(book, level, found, counter);
  }
  BookCheck result = counter.result();
  result.remark = result.passed + result.failed == 0 ? "no entry follows from others"
                  : info.complete ? "completeness, and each entry against its moves"
                                  : "each entry against its moves, where the book has them";
  return result;
}

BookCheck check_sample(const Level& leaves, bool weak, Solver& solver, const BookChecks& checks) {
  std::vector<std::size_t> sample;
  for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
    if (leaves.score(leaf) && !immediate_score(leaves.position(leaf))) sample.push_back(leaf);
  }
  const std::size_t all = sample.size();
  const std::size_t size = std::min<std::uint64_t>(checks.sample, all);
  if (size == 0)
    return {.name = "sample", .remark = all == 0 ? "no entry needs a search" : "--sample is 0"};
  Random random(checks.seed);
  for (std::size_t taken = 0; taken < size; ++taken)
    std::swap(sample[taken], sample[taken + random.below(all - taken)]);
  sample.resize(size);
  std::sort(sample.begin(), sample.end());

  Counter counter("sample", checks);
  for_each_job(
      solver, "solving the sample", size, checks.resources.observer,
      [&](std::size_t job, const Seat& seat) {
        const Position position = leaves.position(sample[job]);
        const int score = solver.score(position, {.weak = weak}, seat);
        if (score == leaves.score(sample[job])) return counter.pass();
        counter.fail(fmt::format("{}: the book has {}, but the search gives {}",
                                 format_position(position), *leaves.score(sample[job]), score));
      });
  BookCheck result = counter.result();
  result.remark = fmt::format("{} of the {} searched positions of ply {}",
                              size == all ? "all" : "some", all, leaves.ply());
  if (size < all && result.failed == 0) {
    result.remark += fmt::format(", which rules out more than {:.2g}% wrong with 95% confidence",
                                 100 * (1 - std::pow(0.05, 1 / static_cast<double>(size))));
  }
  return result;
}

}  // namespace

void check_book(const Book& book, Solver& solver, const BookChecks& checks) {
  checks.on_result(check_integrity(book));
  const std::vector<Level> levels = read_levels(book, book.deepest_ply(), checks.resources);
  checks.on_result(check_consistency(book, levels, checks));
  checks.on_result(check_sample(levels.back(), book.info().coverage.weak, solver, checks));
}

}  // namespace fourfold
