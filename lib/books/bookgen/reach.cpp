#include "books/bookgen/reach.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "books/book/ply_keys.hpp"
#include "books/bookgen/forecast.hpp"
#include "game/connect4/sampler.hpp"

namespace fourfold::core {
namespace {

constexpr int kFirstEmptyCells = 14;
constexpr int kPositionsPerRung = 24;
constexpr double kSecondsPerRung = 4;
constexpr std::size_t kRungsToFit = 6;
constexpr int kPliesOfNarrowerBook = 4;

struct Rung {
  double ply;
  double log_seconds;
};

std::vector<Rung> climb(Solver& solver, bool weak, const Observer& observer) {
  const Board board = solver.options().board;
  std::vector<Rung> rungs;
  for (int ply = board.cells() - kFirstEmptyCells; ply >= 0; ply -= 2) {
    const ThreadContext context{.heartbeat = [&] {
      observer({"timing later positions", rungs.size(), 0});
    }};
    Sampler sampler(board, {ply, ply}, 1);
    Budget budget{.seconds = kSecondsPerRung};
    int tried = 0;
    for (; tried < kPositionsPerRung && budget.watch.seconds() < budget.seconds; ++tried) {
      const auto moves = sampler.next();
      if (!moves) break;
      solver.solve(Position(board, *moves), {.weak = weak}, budget, context);
    }
    if (tried == 0) continue;
    rungs.push_back({static_cast<double>(ply), std::log(budget.watch.seconds() / tried)});
    if (budget.watch.seconds() >= budget.seconds) break;
  }
  return rungs;
}

/// A move near the centre, after which the game is still open.
std::optional<int> quiet_move(const Position& position) {
  const Board board = position.board();
  for (int rank = 0; rank < board.width(); ++rank) {
    const int column = board.central_column((rank + position.stones() / 4) % board.width());
    if (position.has_room(column) && !immediate_score(position.after(column))) return column;
  }
  return std::nullopt;
}

}  // namespace

CostCurve::CostCurve(Solver& solver, bool weak, const Observer& observer)
    : threads_(solver.options().threads) {
  const std::vector<Rung> all = climb(solver, weak, observer);
  const auto rungs = std::span(all).last(std::min(all.size(), kRungsToFit));
  for (const Rung& rung : rungs) {
    known_ply_ += rung.ply / static_cast<double>(rungs.size());
    log_seconds_ += rung.log_seconds / static_cast<double>(rungs.size());
  }
  double covariance = 0;
  double variance = 0;
  for (const Rung& rung : rungs) {
    covariance += (known_ply_ - rung.ply) * (rung.log_seconds - log_seconds_);
    variance += (known_ply_ - rung.ply) * (known_ply_ - rung.ply);
  }
  if (covariance > 0) log_growth_ = covariance / variance;
}

double CostCurve::seconds_for(double leaves, int ply) const {
  // No leaf is quicker than listing and storing it.
  constexpr double kLeastSeconds = 2e-6;
  // A run must be about this long before its leaves cost less than lone positions.
  constexpr double kLeavesOfColdRun = 1000;
  const double alone = std::exp(log_seconds_ + (known_ply_ - ply) * log_growth_);
  return leaves * std::max(alone * warm_share(kLeavesOfColdRun, leaves), kLeastSeconds) / threads_;
}

double CostCurve::seconds_for(const Coverage& coverage) const {
  return seconds_for(PlyKeys(coverage, coverage.ply).estimated_size(), coverage.ply);
}

std::optional<Coverage> CostCurve::shallower_book(const Coverage& coverage, double seconds) const {
  for (int ply = coverage.ply - 1; ply > coverage.first_ply(); --ply) {
    if (seconds_for(coverage.up_to(ply)) <= seconds) return coverage.up_to(ply);
  }
  return std::nullopt;
}

std::optional<Coverage> CostCurve::narrower_book(const Coverage& coverage, double seconds) const {
  Root root = coverage.roots.front();
  if (std::cmp_not_equal(root.moves.size(), root.position.stones())) return std::nullopt;
  while (const auto column = quiet_move(root.position)) {
    root.position.play(root.moves.emplace_back(*column));
    root.ply = std::clamp(root.position.stones() + kPliesOfNarrowerBook, coverage.ply,
                          coverage.board().cells());
    Coverage narrower({root}, coverage.weak);
    if (seconds_for(narrower) <= seconds) return narrower;
  }
  return std::nullopt;
}

}  // namespace fourfold::core
