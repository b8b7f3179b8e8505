// A book by cost that covers every position up to a ply. Trying each would take far longer than
// solving them all, since neighbours share their proofs. But within a ply the score says much about
// the cost: the longer the game, the larger the proof. So a sample shows which scores are costly,
// and the book keeps all positions that have those, which also pack well.

#include <array>
#include <atomic>

#include "books/book/entries.hpp"
#include "books/book/rank.hpp"
#include "books/by_cost/by_cost.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

/// If none of so many is costly, then 99.9% of their kind are cheap, with 95% confidence.
constexpr std::size_t kTrialsPerPly = 3000;
/// So many costly ones in a sample give their share well enough.
constexpr std::size_t kEnoughCostly = 8;

/// Takes out the entries whose score no costly position has in a sample.
void drop_cheap_scores(std::vector<CostEntry>& entries, int ply, const CostPlan& plan,
                       const Book& scores, const Book& deeper, const Resources& resources) {
  std::array<std::atomic<bool>, std::size_t{2} * CostEntry::kBias> is_costly{};
  const std::size_t trials = std::min(entries.size(), kTrialsPerPly);
  const auto try_one = [&](std::size_t trial, const ThreadContext& context) {
    const CostEntry entry = entries[trial * entries.size() / trials];
    std::atomic<bool>& verdict = is_costly[entry.score() + CostEntry::kBias];
    if (verdict) return;
    const Position position = position_of_rank(scores.board(), ply, entry.rank());
    const auto score = try_cheaply(position, plan, &deeper, context.heartbeat);
    if (!score) verdict = true;
    if (score.value_or(entry.score()) == entry.score()) return;
    throw FileError(fmt::format("{}: not to be trusted: {} scores {}, and not {}",
                                scores.info().name, format_position(position), *score,
                                entry.score()));
  };
  for_each_index(fmt::format("trying ply {}", ply), trials, resources.threads, resources.observer,
                 try_one);
  std::erase_if(entries,
                [&](CostEntry entry) { return !is_costly[entry.score() + CostEntry::kBias]; });
}

}  // namespace

std::optional<CostlyPly> deepest_costly_ply(const CostPlan& plan, const Resources& resources) {
  for (int ply = plan.coverage.ply; ply >= plan.coverage.first_ply(); --ply) {
    const PlyKeys keys(plan.coverage, ply);
    const std::size_t trials = std::min(keys.sample().size(), kTrialsPerPly);
    if (trials == 0 && keys.estimated_size() > 0) return {{ply, 1}};
    std::atomic<std::size_t> tried = 0;
    std::atomic<std::size_t> costly = 0;
    for_each_index(fmt::format("trying ply {}", ply), trials, resources.threads, resources.observer,
                   [&](std::size_t trial, const ThreadContext& context) {
                     if (costly >= kEnoughCostly) return;
                     const Position position =
                         from_huffman_key(keys.board(), ply, keys.sample()[trial]);
                     if (!immediate_score(position) &&
                         !try_cheaply(position, plan, nullptr, context.heartbeat))
                       ++costly;
                     ++tried;
                   });
    if (costly > 0) return {{ply, static_cast<double>(costly) / static_cast<double>(tried)}};
  }
  return std::nullopt;
}

/// From the deepest ply up, since what is kept there makes the plies before it cheap.
std::string keep_costly_scores(const CostPlan& plan, const Book& scores, int ply,
                               const Resources& resources) {
  CostBookWriter writer(plan);
  for (; ply >= plan.coverage.first_ply(); --ply) {
    std::vector<CostEntry> entries;
    const auto add = [&](const Position& position, int score) {
      if (!immediate_score(position))
        entries.emplace_back(position, plan.coverage.weak ? outcome_of(score) : score);
    };
    for_each_entry(scores, resources, add, ply);
    const CostBook deeper(std::make_unique<FileContents>("the book so far", writer.bytes()));
    drop_cheap_scores(entries, ply, plan, scores, deeper, resources);
    writer.set(ply, std::move(entries));
  }
  return writer.bytes();
}

}  // namespace fourfold::core
