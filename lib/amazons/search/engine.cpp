#include "amazons/search/engine.hpp"

#include <cmath>

#include "plumbing/system/machine.hpp"

namespace fourfold::core::amazons {
namespace {

/// With more contested squares than this, solving is not tried.
constexpr int kMostContested = 14;
/// Nearly all of alpha-beta's nodes are leaves, which are not stored.
constexpr std::size_t kLargestTablePerThread = 8 * kMiB;
/// For when only the depth is limited, which means nothing to the exact methods.
constexpr std::uint64_t kMostEndingNodes = 100'000'000;

/// The solver's table stays small, since its growing must not make a quick move late.
std::size_t solver_share_of(std::size_t memory) { return std::min(memory / 8, 4 * kMiB); }

/// Keeps back enough for the system's delays, and for the answer to travel.
double with_margin(double seconds) { return seconds - std::min(0.002 + seconds / 25, 0.25); }

Limits share_of(Limits limits, double share) {
  limits.seconds *= share;
  limits.nodes = static_cast<std::uint64_t>(
      static_cast<double>(std::min(limits.nodes, kMostEndingNodes)) * share);
  return limits;
}

/// The regions that the mover has to itself.
std::vector<Bitboards<>> territories_of(const State& state) {
  std::vector<Bitboards<>> territories;
  for_each_region(state.board(), [&](const Bitboards<>& region) {
    if (region.waiter == 0) territories.push_back(region);
  });
  return territories;
}

}  // namespace

Squares contested_squares(const State& state) {
  const Squares open = state.empty() | state.queens(kWhite) | state.queens(kBlack);
  return flood(state.queens(kWhite), open) & flood(state.queens(kBlack), open) & state.empty();
}

Engine::Engine(const SearchSetup& setup)
    : setup_(setup), solver_(1, solver_share_of(setup.memory)) {
  const std::size_t memory = setup.memory - solver_share_of(setup.memory);
  if (setup.method == Method::kTreeSearch) {
    tree_.emplace(memory);
  } else {
    table_.emplace(std::min(memory, kLargestTablePerThread * setup.threads));
  }
}

Analysis Engine::analyse(const State& state, Limits limits) {
  const Stopwatch watch;
  limits.seconds = with_margin(limits.seconds);
  const Squares contested = contested_squares(state);
  if (count(contested) <= kMostContested) {
    if (auto solved = solve(state, contested, share_of(limits, contested == 0 ? 0.8 : 0.5)))
      return *solved;
  }
  if (state.is_over()) return {.value = setup_.evaluator.evaluate(state.board())};

  const std::vector<Bitboards<>> territories = territories_of(state);
  const Limits for_filling = share_of(limits, 0.1);
  if (!territories.empty()) limits.seconds *= 0.9;
  limits.seconds -= watch.seconds();
  Analysis analysis = tree_ ? tree_search(state, limits, setup_, *tree_)
                            : alpha_beta(state, limits, setup_, table_.value());

  // In a territory, a side can do no better than keep the most moves.
  for (const Bitboards<>& territory : territories) {
    if (!has(territory.mover, analysis.line[0].from)) continue;
    Allowance allowance(for_filling);
    const Move move = fill(territory, solver_.table(), allowance).moves[0];
    if (move != analysis.line[0]) analysis.line = {move};
  }
  return analysis;
}

std::optional<Analysis> Engine::solve(const State& state, Squares contested, const Limits& limits) {
  const State contested_part(state.size(), state.queens(kWhite), state.queens(kBlack),
                             state.arrows() | (state.empty() ^ contested), state.mover());
  Allowance allowance(share_of(limits, 0.8));
  int spare_needed = 1;      // The fewest spare moves with which the mover wins there.
  std::optional<Move> best;  // A move that wins with that many, unless only a spare one does.
  if (contested != 0) {
    try {
      spare_needed =
          static_cast<int>(std::ceil(-setup_.evaluator.evaluate(contested_part.board())));
      while (!solver_.wins(board_to_solve(contested_part, spare_needed), allowance)) ++spare_needed;
      while (solver_.wins(board_to_solve(contested_part, spare_needed - 1), allowance))
        --spare_needed;
      best = solver_.winning_move(contested_part, spare_needed, allowance);
    } catch (const Allowance::Spent&) {
      return std::nullopt;
    }
  }

  Analysis analysis{.nodes = allowance.nodes()};
  const Limits for_each_side = share_of(limits, contested == 0 ? 0.5 : 0.1);
  const State passed = state.with_mover(opponent_of(state.mover()));
  const std::array sides{fill_territories(state, for_each_side, analysis.nodes),
                         fill_territories(passed, for_each_side, analysis.nodes)};
  const auto spare = std::ssize(sides[0].moves) - std::ssize(sides[1].moves);
  analysis.value = static_cast<Value>(spare - spare_needed) + kTieBreak;
  analysis.is_exact = sides[0].is_longest && sides[1].is_longest;

  if (contested == 0) {
    for (std::size_t ply = 0; ply / 2 < sides[ply % 2].moves.size(); ++ply)
      analysis.line.push_back(sides[ply % 2].moves[ply / 2]);
  } else if (best || !sides[0].moves.empty()) {
    analysis.line = {best ? *best : sides[0].moves[0]};
  } else if (!state.is_over()) {
    // It has no spare move to use, and so has lost.
    analysis.line = {state.legal_moves()[0]};
  }
  analysis.depth = static_cast<int>(analysis.line.size());
  return analysis;
}

Filling Engine::fill_territories(const State& state, const Limits& limits, std::uint64_t& nodes) {
  const std::vector<Bitboards<>> territories = territories_of(state);
  Filling all{.is_longest = true};
  for (const Bitboards<>& territory : territories) {
    Allowance allowance(share_of(limits, 1 / static_cast<double>(territories.size())));
    const Filling filling = fill(territory, solver_.table(), allowance);
    all.moves.insert(all.moves.end(), filling.moves.begin(), filling.moves.end());
    all.is_longest = all.is_longest && filling.is_longest;
    nodes += allowance.nodes();
  }
  return all;
}

}  // namespace fourfold::core::amazons
