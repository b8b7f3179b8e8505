#include "books/dry_run/dry_run.hpp"

#include <cmath>

#include "books/bookgen/forecast.hpp"
#include "books/by_cost/by_cost.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr double kDay = 86400;
constexpr double kYear = 365 * kDay;
constexpr double kSecondsToCount = 10;
constexpr double kSecondsToTry = 24;
/// Walking, backing up and compressing a position, against counting it.
constexpr double kWorkBesideSearch = 4;
constexpr double kExactBytesPerPosition = 0.55;
constexpr double kWeakBytesPerPosition = 0.3;
constexpr double kBytesPerLineEntry = 8;
constexpr double kBytesPerKeptPosition = 0.7;

std::string describe_count(double count, bool is_exact) {
  return is_exact ? fmt::format("{:.0f}", count) : fmt::format("about {:.3g}", count);
}

class DryRun {
 public:
  DryRun(const Generation& generation, const SolverOptions& solver, const Notify& print)
      : generation_(generation), resources_(generation.resources), solver_(solver), print_(print) {}

  void for_player(const CostPlan& plan) {
    const LinesForecast lines = forecast_player_lines(plan, kSecondsToTry, resources_);
    const char* bound = lines.is_complete ? "about" : "at least";
    print("entries: {} {:.0f}", bound, lines.entries);
    print("time: {} {} on {} for the trials, and one or two solves of the root", bound,
          span(lines.seconds), threads());
    print("size: {} {}", bound, describe_size(kBytesPerLineEntry * lines.entries));
  }

  void for_all_positions(const CostPlan& plan, BookJob job) {
    const Stopwatch watch;
    Resources limited = resources_;
    limited.observer = [&](const Progress& progress) {
      resources_.observer(progress);
      if (watch.seconds() > kSecondsToCount) throw OutOfTime{};
    };
    try {
      const auto costly = deepest_costly_ply(plan, limited);
      if (!costly) return print("no position is that costly, so the book would be empty");
      job.coverage = plan.coverage.up_to(costly->ply);
      print("deepest costly ply: {}, with {:.2g}% costly", costly->ply, 100 * costly->share);
    } catch (const OutOfTime&) {
      print("deepest costly ply: not found in the time, so taken to be {}", plan.coverage.ply);
    }
    const double leaves = for_plies(job, (kSecondsToCount - watch.seconds()) / 2).to_search;
    print("size: up to about {}", describe_size(kBytesPerKeptPosition * leaves));
  }

  bool for_full_book(const BookJob& job) {
    for_plies(job, kSecondsToCount);
    const double each = job.coverage.weak ? kWeakBytesPerPosition : kExactBytesPerPosition;
    print("size: about {}", describe_size(each * positions_));
    return !is_out_of_reach_;
  }

 private:
  /// Prints all but the size, and returns the count of the deepest ply.
  PlyCount for_plies(const BookJob& job, double seconds_to_count) {
    const Coverage& coverage = job.coverage;
    const Stopwatch watch;
    PlyCount count;
    double seconds_to_count_one = 0;
    for (int ply = coverage.first_ply(); ply <= coverage.ply; ++ply) {
      const double before = processor_seconds();
      count = count_positions(coverage, ply, seconds_to_count - watch.seconds(), resources_);
      print("ply {}: {} positions, {} up to mirror", ply,
            describe_count(count.positions, count.is_exact),
            describe_count(count.up_to_mirror, count.is_exact));
      positions_ += count.up_to_mirror;
      if (count.is_exact && count.up_to_mirror > positions_ / 8)
        seconds_to_count_one = (processor_seconds() - before) / count.up_to_mirror;
    }

    Solver solver(solver_);
    const double leaves = std::ceil(count.to_search / job.shard.count);
    const SearchForecast search =
        forecast_search(coverage, leaves, generation_.reuse, solver, resources_.observer);
    const double beside = kWorkBesideSearch * seconds_to_count_one * positions_ / job.shard.count;
    const double seconds = beside + search.seconds;
    if (leaves == 0) {
      print("time: about {} on {}, all for listing and packing", span(seconds), threads());
    } else if (const auto spread = search.spread) {
      print("time: about {} on {}, from {} of the {} positions to search; likely {} to {}",
            span(seconds), threads(), search.sampled, describe_count(leaves, count.is_exact),
            span(search.seconds / *spread + beside / 2),
            span(search.seconds * *spread + 2 * beside));
    } else {
      print("time: at least {} on {}, as the {} positions to search are too hard to time",
            span(seconds), threads(), describe_count(leaves, count.is_exact));
    }

    const double memory = memory_to_generate(job, generation_.as_part);
    const bool fits = memory <= static_cast<double>(resources_.memory);
    print("memory: about {}, and up to {} for the search{}", describe_size(memory),
          describe_size(static_cast<double>(solver_.memory)),
          fits ? "" : "; that is more than this machine has");
    is_out_of_reach_ = !fits || !search.spread || seconds > kDay * resources_.threads;
    return count;
  }

  template <class... Values>
  void print(fmt::format_string<Values...> text, Values&&... values) {
    print_(fmt::format(text, std::forward<Values>(values)...));
  }

  /// So many seconds of one processor, spread over the threads.
  [[nodiscard]] std::string span(double seconds) const {
    seconds /= std::min(resources_.threads, usable_cores());
    return seconds < 2 * kYear ? describe_duration(seconds)
                               : fmt::format("{:.3g} years", seconds / kYear);
  }

  [[nodiscard]] std::string threads() const {
    return fmt::format("{} thread{}", resources_.threads, resources_.threads == 1 ? "" : "s");
  }

  const Generation& generation_;
  const Resources& resources_;
  const SolverOptions& solver_;
  const Notify& print_;
  double positions_ = 0;
  bool is_out_of_reach_ = false;
};

}  // namespace

bool forecast_book(const CostPlan& plan, const Generation& generation, const SolverOptions& solver,
                   const Notify& print) {
  DryRun run(generation, solver, print);
  if (plan.cost == 0) return run.for_full_book(generation.job);
  plan.sides ? run.for_player(plan) : run.for_all_positions(plan, generation.job);
  return true;
}

}  // namespace fourfold::core
