#include <ctime>

#include "long_solve/tracking/cost_estimate.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr std::uint64_t kTrialNodes = 20'000'000;
/// For all positions together. Each may take half of what is left.
constexpr double kSecondsOfDryRun = 25;

/// The processor time of this thread, which other work on the machine hardly changes.
double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

/// The answer's basis tells a measurement from an estimate. A lower bound has none.
Answer estimate_cost(Tracker& tracker, const Position& position, const SolveRequest& request,
                     Budget trial, const ThreadContext& context) {
  constexpr int kHeartbeatsPerLook = 8;
  const Query& query = request.question.query;
  CostEstimator estimator(tracker.solver().options(), request);
  CostEstimate cost;
  int heartbeats = 0;
  const ThreadContext looking{context.thread, [&] {
                                context.heartbeat();
                                if (++heartbeats % kHeartbeatsPerLook != 0) return;
                                if (const auto status = tracker.status(context.thread))
                                  cost = estimator.look(*status);
                              }};
  const double start = thread_seconds();
  Answer found;
  if (tracker.solver().solve(position, query, trial, looking).is_settled(query.weak)) {
    cost = {};
    found.basis = Basis::kProven;
  }
  if (!cost.is_lower_bound) found.basis = Basis::kEvaluated;
  const double factor = std::max(cost.nodes / std::max<double>(trial.nodes_spent, 1), 1.0);
  found.nodes = static_cast<std::uint64_t>(trial.nodes_spent * factor);
  found.seconds = (thread_seconds() - start) * factor;
  return found;
}

class CostFormat final : public RowFormat {
 public:
  void format(const Row& row, std::string& out) const override {
    const Answer& cost = row.answer;
    out += !row.record.error.empty()
               ? "# " + row.record.note() + '\n'
               : fmt::format("{}: {} {} on one thread, and {:.2g} nodes\n", row.record.text,
                             !cost.basis                    ? "at least"
                             : cost.basis == Basis::kProven ? "it took"
                                                            : "about",
                             describe_duration(cost.seconds), static_cast<double>(cost.nodes));
  }
};

}  // namespace

RowWorkers cost_estimators(Tracker& tracker, const SolveRequest& request) {
  return {tracker.solver().options().threads,
          [&, watch = Stopwatch()](const Position& position, const ThreadContext& context) {
            const Budget trial{(kSecondsOfDryRun - watch.seconds()) / 2, kTrialNodes};
            return estimate_cost(tracker, position, request, trial, context);
          },
          [](const ThreadContext&) { return false; }, std::make_shared<CostFormat>()};
}

}  // namespace fourfold::core
