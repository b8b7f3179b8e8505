#include <cmath>

#include "books/bookgen/forecast.hpp"
#include "books/bookgen/generate.hpp"
#include "books/bookgen/reach.hpp"
#include "commands.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr double kDay = 86400;
constexpr double kYear = 365 * kDay;
constexpr double kOutOfReach = 7 * kDay;
/// Walking, backing up and compressing a position, against counting it.
constexpr double kWorkBesideSearch = 4;

std::string describe_span(double seconds) {
  return seconds < 2 * kYear ? describe_duration(seconds)
                             : fmt::format("{:.3g} years", seconds / kYear);
}

/// Such as "10 hours".
std::string describe_magnitude(double seconds) {
  using Unit = std::pair<double, const char*>;
  Unit unit{1, "second"};
  for (const Unit& larger : {Unit{60, "minute"}, {3600, "hour"}, {kDay, "day"}, {kYear, "year"}}) {
    if (seconds >= larger.first / 2) unit = larger;
  }
  const double count = std::pow(10, std::max(0.0, std::round(std::log10(seconds / unit.first))));
  return fmt::format("{:g} {}{}", count, unit.second, count == 1 ? "" : "s");
}

std::string describe_count(double count, bool is_exact) {
  return is_exact ? fmt::format("{:.0f}", count) : fmt::format("about {:.3g}", count);
}

std::string suggest_smaller(const Coverage& coverage, const CostCurve& curve, bool zero_based) {
  std::string lines;
  const auto suggest = [&](const std::string& flags, const Coverage& book) {
    lines += fmt::format("within reach: {}--ply {}, in the order of {}\n", flags, book.ply,
                         describe_magnitude(curve.seconds_for(book)));
  };
  if (const auto book = curve.shallower_book(coverage, kDay)) suggest("", *book);
  if (const auto book = curve.narrower_book(coverage, kDay))
    suggest("--from " + format_moves(book->roots[0].moves, book->board(), zero_based) + " ", *book);
  return lines;
}

}  // namespace

void run_dry(const BookgenOptions& options, Console& console) {
  const Job job = job_of(options, console);
  const Coverage& coverage = job.coverage;
  const Shelf shelf = books_to_reuse(options, job, console);
  const Resources resources = resources_for(options, console);
  File out = File::standard_output();
  const auto print = [&](const std::string& text) { console.deliver(out, text); };

  PlyCount count;
  double positions = 0;
  double seconds_to_count_one = 0;
  for (int ply = coverage.first_ply(); ply <= coverage.ply; ++ply) {
    const Stopwatch watch;
    count = count_positions(coverage, ply, resources);
    print(fmt::format("ply {}: {} positions, {} up to mirror\n", ply,
                      describe_count(count.positions, count.is_exact),
                      describe_count(count.up_to_mirror, count.is_exact)));
    positions += count.up_to_mirror;
    if (count.is_exact && count.up_to_mirror > positions / 8)
      seconds_to_count_one = watch.seconds() / count.up_to_mirror;
  }

  Solver solver(solver_options(options));
  const double leaves = std::ceil(count.to_search / job.shard.count);
  const SearchForecast search =
      forecast_search(coverage, leaves, shelf.books(), solver, resources.observer);
  const double beside = kWorkBesideSearch * seconds_to_count_one * positions / job.shard.count;
  std::optional<CostCurve> curve;
  if (!search.seconds || search.seconds->likely + beside > kOutOfReach)
    curve.emplace(solver, coverage.weak, resources.observer);
  const double seconds =
      beside + (search.seconds ? search.seconds->likely : curve->seconds_for(leaves, coverage.ply));
  const std::string threads =
      fmt::format("{} thread{}", resources.threads, resources.threads == 1 ? "" : "s");
  if (search.seconds) {
    print(fmt::format(
        "time: about {} on {}, from {} of the {} positions to search; likely {} to {}\n",
        describe_span(seconds), threads, search.sampled, describe_count(leaves, count.is_exact),
        describe_span(search.seconds->least + beside / 2),
        describe_span(search.seconds->most + 2 * beside)));
  } else {
    print(
        fmt::format("time: in the order of {} on {}, from positions with more stones, as the {} to "
                    "search are too hard to time\n",
                    describe_magnitude(seconds), threads, describe_count(leaves, count.is_exact)));
  }

  const double memory = memory_to_generate(job, options.shard.has_value());
  print(fmt::format("memory: about {}, and up to {} for the search{}\n", describe_size(memory),
                    describe_size(static_cast<double>(options.machine.memory())),
                    memory > static_cast<double>(resources.memory)
                        ? "; that is more than this machine has"
                        : ""));
  print(fmt::format("size: about {}\n", describe_size(forecast_book_bytes(coverage, positions))));
  if (curve && seconds > kDay) print(suggest_smaller(coverage, *curve, options.dialect.zero_based));
}

}  // namespace fourfold::core
