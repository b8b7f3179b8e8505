#include "verify/book_sample.hpp"

#include <fmt/core.h>

#include <cmath>

#include "bookgen/ledger.hpp"
#include "support/random.hpp"
#include "verify/fault_counter.hpp"

namespace fourfold {
namespace {

/// A ledger that also shows each leaf's fresh score as soon as it is known.
class WatchedLedger final : public TaskSource {
 public:
  WatchedLedger(Ledger& ledger, std::function<void(const Finding&)> watch)
      : ledger_(ledger), watch_(std::move(watch)) {}

  Arrival next(Parcel& parcel) override { return ledger_.next(parcel); }
  void report(const Finding& finding) override {
    ledger_.report(finding);
    watch_(finding);
  }
  void tick() override { ledger_.tick(); }

 private:
  Ledger& ledger_;
  std::function<void(const Finding&)> watch_;
};

std::vector<std::uint64_t> searched_leaves(const Level& leaves, const Observer& observer) {
  std::vector<std::uint64_t> searched = leaves_to_search(leaves, observer);
  std::erase_if(searched, [&](std::uint64_t leaf) { return !leaves.score(leaf); });
  return searched;
}

/// Keeps `size` of the leaves, in key order.
void thin_out(std::vector<std::uint64_t>& leaves, std::size_t size, std::uint64_t seed) {
  if (size >= leaves.size()) return;
  Random random(seed);
  for (std::size_t taken = 0; taken < size; ++taken)
    std::swap(leaves[taken], leaves[taken + random.below(leaves.size() - taken)]);
  leaves.resize(size);
  std::sort(leaves.begin(), leaves.end());
}

/// The journal holds only what the search found, so it serves even if the book has changed since.
Summary solve_and_compare(const Coverage& coverage, const Level& stored, const Schedule& schedule,
                          Solver& solver, const BookChecks& checks) {
  FaultCounter counter("sample", checks);
  const auto compare = [&](std::uint64_t leaf, int score) {
    if (score == stored.score(leaf)) return counter.pass();
    counter.fail(
        fmt::format("the book has {}, but the search gives {}", *stored.score(leaf), score),
        stored.position(leaf));
  };

  Level fresh(coverage.board(), stored.ply(), stored.keys());
  LeafScores scores(fresh, coverage.weak);
  std::optional<Journal> journal;
  if (!checks.journal.empty()) {
    journal.emplace(checks.journal, Job{coverage, checks.shard});
    journal->replay([&](const Finding& finding) { scores.add(finding); });
  }
  Ledger ledger(scores, schedule, journal ? &*journal : nullptr, nullptr,
                [&](const Progress& progress) {
                  checks.resources.observer({"solving the sample", progress.done, progress.total});
                });
  if (const std::uint64_t resumed = schedule.size() - ledger.open_tasks(); resumed > 0) {
    checks.notify(fmt::format("resuming: {} of {} positions are already solved in {}", resumed,
                              schedule.size(), journal->name()));
  }
  for (std::size_t turn = 0; turn < schedule.size(); ++turn) {
    if (const auto score = fresh.score(schedule.leaf(turn))) compare(schedule.leaf(turn), *score);
  }

  WatchedLedger source(ledger, [&](const Finding& finding) {
    const Bounds bounds = coverage.weak ? finding.bounds.weak() : finding.bounds;
    if (bounds.is_exact()) compare(finding.leaf, bounds.lower);
  });
  ledger.save_after([&] { solve_tasks(solver, coverage.weak, source); });
  if (journal) journal->discard();
  return counter.summary();
}

}  // namespace

Summary check_leaves(const Coverage& coverage, const Level& leaves, Solver& solver,
                     const BookChecks& checks) {
  std::vector<std::uint64_t> sample = searched_leaves(leaves, checks.resources.observer);
  const std::size_t all = sample.size();
  thin_out(sample, checks.sample, checks.seed);
  const Schedule schedule(std::move(sample), checks.shard);
  if (schedule.size() == 0) {
    return {.name = "sample",
            .remark = all == 0             ? "no entry needs a search"
                      : checks.sample == 0 ? "--sample is 0"
                                           : "nothing falls to this shard"};
  }

  Summary result = solve_and_compare(coverage, leaves, schedule, solver, checks);
  result.remark = fmt::format("{} of the {} searched positions of ply {}",
                              schedule.size() == all ? "all" : "some", all, leaves.ply());
  if (checks.shard.count > 1) {
    // A shard takes runs of neighbours, which are no random sample of the whole.
    result.remark += fmt::format(", part {}/{}", checks.shard.number, checks.shard.count);
  } else if (schedule.size() < all && result.failed == 0) {
    result.remark +=
        fmt::format(", which rules out more than {:.2g}% wrong with 95% confidence",
                    100 * (1 - std::pow(0.05, 1 / static_cast<double>(schedule.size()))));
  }
  return result;
}

}  // namespace fourfold
