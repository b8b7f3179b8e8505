#include "verify/book_sample.hpp"

#include <cmath>

#include "base/format.hpp"
#include "base/random.hpp"
#include "bookgen/dispatcher.hpp"
#include "verify/certify_sample.hpp"
#include "verify/fault_counter.hpp"

namespace fourfold::core {
namespace {

/// A finding that says nothing. It opens our own journals, which are otherwise like bookgen's.
constexpr Finding kOwnersMark{};

/// Takes up a journal's findings. Returns whether it is our own, and so ours to delete.
bool take_up(Journal& journal, LeafScores& scores, const Notify& notify) {
  if (!journal.header().ranges.empty())
    throw InputError(journal.name() + " is the journal of a shard that is being generated");
  std::optional<Finding> first;
  journal.replay(
      [&](const Finding& finding) {
        if (!first) first = finding;
        scores.add(finding);
      },
      notify);
  if (!first) journal.append({kOwnersMark});
  return !first || first == kOwnersMark;
}

/// Those whose scores only a search can confirm.
Leaves searched_leaves(const Level& leaves, const Level* children, bool weak,
                       const Resources& resources) {
  Leaves searched = leaves_to_search(leaves, resources);
  std::erase_if(searched, [&](std::uint64_t leaf) {
    return !leaves.score(leaf) ||
           (children != nullptr && minimax(leaves.position(leaf), children, weak));
  });
  return searched;
}

/// Keeps `size` of the leaves, in key order.
void thin_out(Leaves& leaves, std::size_t size, std::uint64_t seed) {
  if (size >= leaves.size()) return;
  Random random(seed);
  for (std::size_t taken = 0; taken < size; ++taken)
    std::swap(leaves[taken], leaves[taken + random.below(leaves.size() - taken)]);
  leaves.resize(size);
  std::sort(leaves.begin(), leaves.end());
}

/// The journal holds only what the search found, so it serves even if the book has changed since.
Summary solve_and_compare(const Coverage& coverage, const Level& stored, Leaves sample,
                          Solver& solver, const BookChecks& checks) {
  FaultCounter counter("sample", checks);
  Level fresh(coverage.board(), stored.ply(), stored.keys());
  const auto compare = [&](std::uint64_t leaf) {
    const int score = fresh.score(leaf).value();
    if (score == stored.score(leaf)) return counter.pass();
    counter.fail(
        fmt::format("the book has {}, but the search gives {}", *stored.score(leaf), score),
        stored.position(leaf), score, stored.score(leaf));
  };

  LeafScores scores(fresh, coverage.weak);
  std::optional<Journal> journal;
  if (!checks.journal.empty() && stored.ply() == coverage.ply)
    journal.emplace(checks.journal, JobHeader{{coverage, checks.shard}});
  const bool is_ours = journal && take_up(*journal, scores, checks.notify);
  if (journal && !is_ours) {
    checks.notify(journal->name() +
                  " may be bookgen's: its results are not solved afresh, and it will be kept");
  }
  const bool is_dealt = journal && journal->header().version == 1;
  (is_dealt ? keep_parcels_of_shard : keep_runs_of_shard)(sample, checks.shard);
  const Schedule schedule(stored, std::move(sample));
  Dispatcher dispatcher(
      scores, schedule, journal ? &*journal : nullptr, {}, [&](const Progress& progress) {
        checks.resources.observer({"solving the sample", progress.done, progress.total});
      });
  dispatcher.announce_resumption(checks.notify);
  for (std::size_t turn = 0; turn < schedule.size(); ++turn) {
    if (scores.is_settled(schedule.leaf(turn))) compare(schedule.leaf(turn));
  }

  dispatcher.on_settled(compare);
  try {
    dispatcher.save_after([&] { solve_tasks(solver, coverage, dispatcher); });
  } catch (...) {
    if (journal && dispatcher.open_tasks() < schedule.size())
      checks.notify("the positions solved so far are saved in " + journal->name());
    throw;
  }
  if (is_ours) journal->discard();
  return counter.summary();
}

}  // namespace

Summary check_leaves(const Coverage& coverage, const Level& leaves, const Level* children,
                     Solver& solver, const BookChecks& checks) {
  Leaves sample = searched_leaves(leaves, children, coverage.weak, checks.resources);
  const std::size_t all = sample.size();
  thin_out(sample, checks.sample, checks.seed);
  if (sample.empty()) {
    return {.name = "sample",
            .remark = all == 0 ? "no entry needs a search" : "a sample of 0 was asked for"};
  }

  Summary result = checks.memory_for_proof
                       ? certify_sample(leaves, std::move(sample), coverage.weak, solver, checks)
                       : solve_and_compare(coverage, leaves, std::move(sample), solver, checks);
  const std::uint64_t solved = result.passed + result.failed;
  if (solved == 0) return {.name = "sample", .remark = "nothing falls to this shard"};
  result.remark = fmt::format("{} of the {} searched positions of ply {}",
                              solved == all ? "all" : "some", all, leaves.ply());
  if (checks.shard.count > 1) {
    // A shard takes runs of neighbours, which are no random sample of the whole.
    result.remark += fmt::format(", part {}/{}", checks.shard.number, checks.shard.count);
  } else if (solved < all && result.failed == 0) {
    result.remark += fmt::format(", which rules out more than {:.2g}% wrong with 95% confidence",
                                 100 * (1 - std::pow(0.05, 1 / static_cast<double>(solved))));
  }
  return result;
}

}  // namespace fourfold::core
