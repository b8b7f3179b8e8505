#include "long_solve/tracking/dry_run.hpp"

#include "long_solve/tracking/outlook.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr std::uint64_t kTrialNodes = 6'000'000;
constexpr std::uint64_t kNodesForShortWins = 500'000;
/// The rest of a search has more lemmas than its trial. Fitted to the empty boards.
constexpr double kWarmShare = 0.75;

Answer estimate_cost(TrackedSolver& tracked, const Position& position, const Query& query,
                     const ThreadContext& context) {
  constexpr int kHeartbeatsPerLook = 8;
  OutlookEstimator estimator(query.weak);
  Outlook outlook;
  int heartbeats = 0;
  const ThreadContext looking{context.thread, [&] {
                                context.heartbeat();
                                if (++heartbeats % kHeartbeatsPerLook != 0) return;
                                if (const auto goal = tracked.tracker().goal_of(context.thread))
                                  outlook = estimator.look(tracked.tracker(), *goal);
                              }};
  // A look for a short win says nothing of the real tests' cost, and a first guess ends the
  // looking.
  Budget trial{.nodes = kNodesForShortWins};
  Query rest = query;
  rest.known = tracked.solver().solve(position, query, trial, context);
  rest.first_guess = query.first_guess.value_or(query.weak ? 1 : 0);
  trial.nodes = kTrialNodes;
  const bool is_solved =
      tracked.solver().solve(position, rest, trial, looking).is_settled(query.weak);
  const auto spent = static_cast<double>(trial.nodes_spent);
  const double factor = is_solved ? 1 : 1 + kWarmShare * outlook.nodes_left / spent;
  return {.limit_expired = !is_solved,
          .nodes = static_cast<std::uint64_t>(std::min(spent * factor, 1e19)),
          .seconds = trial.watch.seconds() * factor};
}

class CostFormat final : public RowFormat {
 public:
  void format(const Row& row, std::string& out) const override {
    const Answer& cost = row.answer;
    out += !row.record.error.empty()
               ? "# " + row.record.note() + '\n'
               : fmt::format("{}: {} {} on one thread, and {:.2g} nodes\n", row.record.text,
                             cost.limit_expired ? "about" : "it took",
                             describe_duration(cost.seconds), static_cast<double>(cost.nodes));
  }
};

}  // namespace

RowWorkers cost_estimators(TrackedSolver& tracked, const Question& question) {
  return {tracked.solver().options().threads,
          [&](const Position& position, const ThreadContext& context) {
            return estimate_cost(tracked, position, question.query, context);
          },
          [](const ThreadContext&) { return false; }, std::make_shared<CostFormat>()};
}

}  // namespace fourfold::core
