#include "checking/verify/book_sample.hpp"

#include <cmath>
#include <numeric>

#include "books/book/entries.hpp"
#include "books/bookgen/dispatcher.hpp"
#include "checking/verify/fault_counter.hpp"
#include "checking/verify/prover.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// A result that says nothing. It opens our own journals, which are otherwise like bookgen's.
constexpr LeafResult kOwnersMark{};

/// Takes up a journal's results. Returns whether it is our own, and so ours to delete.
bool take_up(Journal& journal, LeafScores& scores, const Notify& notify) {
  if (!journal.header().ranges.empty())
    throw InputError(journal.name() + " is the journal of a shard that is being generated");
  std::optional<LeafResult> first;
  journal.replay(
      [&](const LeafResult& result) {
        if (!first) first = result;
        scores.add(result);
      },
      notify);
  if (!first) journal.append({kOwnersMark});
  return !first || first == kOwnersMark;
}

/// The sample's positions with the book's scores, and the sample as places among them. A journal
/// counts its leaves within the whole ply, so then all of that is held.
Level read_sample(const Book& book, int ply, Leaves& sample, const BookChecks& checks) {
  const PlyKeys keys(book.info().coverage, ply);
  const auto pick = [&]() -> Level {
    KeyList picked(keys.key_bits());
    std::uint64_t before = 0;
    stream_keys(keys, {keys.everything()}, checks.resources, [&](const KeyList& more) {
      while (picked.size() < sample.size() && sample[picked.size()] < before + more.size())
        picked.add(more[sample[picked.size()] - before]);
      before += more.size();
    });
    std::iota(sample.begin(), sample.end(), 0);
    return {keys.board(), ply, std::move(picked)};
  };
  Level level = checks.journal.empty() ? pick() : walk(keys, {keys.everything()}, checks.resources);
  read_scores(book, level, checks.resources);
  return level;
}

/// The journal holds only what the search found, so it serves even if the book has changed since.
void solve_and_compare(const Coverage& coverage, const Level& stored, Leaves sample, Solver& solver,
                       const BookChecks& checks, FaultCounter& counter) {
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
  is_dealt ? keep_chunks_of_shard(sample, checks.shard) : keep_runs_of_shard(sample, checks.shard);
  Dispatcher dispatcher(
      scores, sample, journal ? &*journal : nullptr, {}, [&](const Progress& progress) {
        checks.resources.observer({"solving the sample", progress.done, progress.total});
      });
  dispatcher.announce_resumption(checks.notify);
  for (const std::uint64_t leaf : sample) {
    if (scores.is_settled(leaf)) compare(leaf);
  }

  dispatcher.on_settled(compare);
  try {
    dispatcher.save_after([&] { solve_tasks(solver, coverage, dispatcher); });
  } catch (...) {
    if (journal && dispatcher.open_tasks() < sample.size())
      checks.notify("the positions solved so far are saved in " + journal->name());
    throw;
  }
  if (is_ours) journal->discard();
}

/// It keeps no journal, since the scores in one would have to be trusted.
void certify_sample(const Coverage& coverage, const Level& stored, Leaves sample, Solver& solver,
                    const BookChecks& checks, FaultCounter& counter) {
  keep_runs_of_shard(sample, checks.shard);
  const bool weak = coverage.weak;
  const auto prove_entry = [&](std::size_t job, const ThreadContext& context) {
    const Position position = stored.position(sample[job]);
    const int in_book = stored.score(sample[job]).value();
    const int score = solver.score(position, {.weak = weak, .first_guess = in_book}, context);
    if (const auto refutation =
            certify(solver, position, score, weak, *checks.memory_for_proof, context)) {
      counter.fail(fmt::format("the search gives {}, which is not proven: {}", score, *refutation),
                   position);
    } else if (score != in_book) {
      counter.fail(fmt::format("the book has {}, but a proof gives {}", in_book, score), position,
                   score, in_book);
    } else {
      counter.pass();
    }
  };
  for_each_job(solver, "proving the sample", sample.size(), checks.resources.observer, prove_entry);
}

void confirm_scores(const Book& book, const Level& stored, Leaves sample, Solver& solver,
                    const BookChecks& checks, FaultCounter& counter) {
  const auto confirm = checks.memory_for_proof ? certify_sample : solve_and_compare;
  confirm(book.info().coverage, stored, std::move(sample), solver, checks, counter);
}

}  // namespace

Summary check_leaves(const Book& book, int ply, LeafSample& chosen, Solver& solver,
                     const BookChecks& checks) {
  const std::uint64_t all = chosen.offered();
  Leaves sample = chosen.take();
  if (sample.empty()) {
    return {.name = "sample",
            .remark = all == 0 ? "no entry needs a search" : "a sample of 0 was asked for"};
  }

  const Level leaves = read_sample(book, ply, sample, checks);
  FaultCounter counter("sample", checks);
  confirm_scores(book, leaves, std::move(sample), solver, checks, counter);
  const std::uint64_t solved = counter.checked();
  if (solved == 0) return {.name = "sample", .remark = "nothing falls to this shard"};
  Summary result = counter.summary(fmt::format("{} of the {} searched positions of ply {}",
                                               solved == all ? "all" : "some", all, ply),
                                   checks.memory_for_proof.has_value());
  if (checks.shard.count > 1) {
    // A shard takes runs of neighbours, which are no random sample of the whole.
    result.remark += fmt::format(", part {}/{}", checks.shard.number, checks.shard.count);
  } else if (solved < all && result.failed == 0) {
    result.remark += fmt::format(", which rules out more than {:.2g}% wrong with 95% confidence",
                                 100 * (1 - std::pow(0.05, 1 / static_cast<double>(solved))));
  }
  return result;
}

Summary check_listed_entries(const Book& book, LeafSample& chosen, Solver& solver,
                             BookChecks checks) {
  const Leaves sample = chosen.take();
  if (sample.empty()) return {.name = "sample", .remark = "no entry was drawn"};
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

  checks.journal.clear();
  FaultCounter counter("sample", checks);
  for (int ply = book.deepest_ply(); ply >= 0; --ply) {
    if (keys[ply].size() == 0) continue;
    keys[ply].sort();
    Level level(book.board(), ply, std::move(keys[ply]));
    read_scores(book, level, checks.resources);
    Leaves all(level.size());
    std::iota(all.begin(), all.end(), 0);
    confirm_scores(book, level, std::move(all), solver, checks, counter);
  }
  const char* share = sample.size() == chosen.offered() ? "all" : "some";
  return counter.summary(fmt::format("{} of the {} entries", share, chosen.offered()),
                         checks.memory_for_proof.has_value());
}

}  // namespace fourfold::core
