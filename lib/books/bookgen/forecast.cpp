#include "books/bookgen/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <mutex>
#include <numeric>

#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

constexpr double kExactBytesPerPosition = 0.55;
constexpr double kWeakBytesPerPosition = 0.3;
constexpr double kLargestCountedPly = 5e7;

constexpr double kLeastSampleSeconds = 3;
constexpr double kMostSampleSeconds = 12;
/// Between the two, the sample goes on while it is this uncertain and cheap beside the job.
constexpr double kWantedError = 0.1;
constexpr double kLargestShareOfJob = 0.2;
constexpr std::uint64_t kTellingSample = 8;
constexpr std::size_t kRunLength = 32;

// Fitted to whole runs.
constexpr double kWarmingExponent = 0.3;
constexpr double kLongestWarming = 1e6;
constexpr double kModelError = 0.25;

/// The share of their time that leaves take in a long run, against short runs from all over the
/// ply.
double warm_share(double short_run, double long_run) {
  return std::min(1.0, std::pow(short_run / std::min(long_run, kLongestWarming), kWarmingExponent));
}

/// Keys that cut the ply into stretches of at least about one run, in key order.
std::vector<HuffmanKey> places_in(const PlyKeys& keys) {
  std::vector<HuffmanKey> sample = keys.sample();
  std::sort(sample.begin(), sample.end());
  const auto count =
      static_cast<std::size_t>(std::min<double>(sample.size(), keys.estimated_size() / kRunLength));
  std::vector places{keys.everything().first};
  for (std::size_t place = 1; place < count; ++place)
    places.push_back(sample[place * sample.size() / count]);
  places.push_back(keys.everything().end);
  return places;
}

/// Runs of neighbours from all over the ply: runs, since neighbours speed each other up, and from
/// all over, since some regions are far harder than others. A task's `leaf` is its run's number.
class SampleSource final : public TaskSource {
 public:
  SampleSource(const Coverage& coverage, double leaves, const std::vector<const Book*>& reuse,
               int threads, const Observer& observer)
      : keys_(coverage, coverage.ply),
        weak_(coverage.weak),
        leaves_(leaves),
        reuse_(reuse),
        threads_(threads),
        observer_(observer),
        places_(places_in(keys_)),
        stride_((places_.size() - 1) * 618 / 1000) {
    // A stride near the golden ratio keeps the runs evenly spread however early the sample ends.
    while (std::gcd(stride_, places_.size() - 1) != 1) ++stride_;
  }

  Arrival next(Chunk& chunk) override {
    const std::lock_guard lock(mutex_);
    if (runs_.size() + 1 == places_.size() || keys_.sample().empty()) return Arrival::kEnded;
    chunk = {{.leaf = runs_.size()}};
    runs_.emplace_back();
    return Arrival::kReady;
  }

  void prepare(Chunk& chunk) override {
    const std::uint64_t run = std::exchange(chunk, {}).front().leaf;
    const std::size_t place = (run + 1) * stride_ % (places_.size() - 1);
    const Level level(keys_.board(), keys_.ply(),
                      keys_.list({places_[place], places_[place + 1]}, kRunLength));
    for (std::size_t index = 0; index < level.size(); ++index) {
      if (immediate_score(level.position(index))) continue;
      advise(reuse_, chunk.emplace_back(Task{run, level.position(index)}));
    }
    const std::lock_guard lock(mutex_);
    runs_[run] = {.size = chunk.size()};
  }

  void report(const LeafResult& result) override {
    if (!result.bounds.is_settled(weak_)) return;
    const std::lock_guard lock(mutex_);
    Run& run = runs_[result.leaf];
    ++solved_;
    if (++run.solved == run.size) run.seconds = run.watch.seconds();
  }

  void tick() override {
    observer_({"solving a sample", solved_, 0});
    const double spent = watch_.seconds();
    if (spent < kLeastSampleSeconds || !since_look_.lap(0.25)) return;
    const auto cost = leaf_cost();
    if (spent > kMostSampleSeconds ||
        (cost && (cost->error < kWantedError ||
                  spent * threads_ > kLargestShareOfJob * cost->seconds * leaves_))) {
      throw OutOfTime{};
    }
  }

  SearchForecast forecast() {
    const auto cost = leaf_cost();
    if (leaves_ == 0) return {0, 0, 1};
    // Each thread is in the middle of two more leaves.
    const double begun =
        std::min(static_cast<double>(solved_) + (cost ? 0 : 2 * threads_), leaves_);
    SearchForecast result{solved_, (processor_seconds() - processor_before_) / begun * leaves_ *
                                       warm_share(begun, leaves_)};
    if (cost) result.spread = std::exp(std::hypot(1.65 * cost->error, kModelError));
    return result;
  }

 private:
  struct Run {
    std::size_t size = 0;
    std::size_t solved = 0;
    Stopwatch watch;
    double seconds = 0;

    [[nodiscard]] double spent() const { return solved == size ? seconds : watch.seconds(); }
  };

  struct Cost {
    double seconds;  // Of one processor, for each leaf.
    double error;    // The standard error, as a share of that.
  };

  /// Unfinished runs count too, or the hardest would be left out.
  std::optional<Cost> leaf_cost() {
    const std::lock_guard lock(mutex_);
    const auto solved = static_cast<double>(solved_);
    if (solved_ == 0 || solved < std::min<double>(kTellingSample, leaves_)) return std::nullopt;
    double seconds = 0;
    for (const Run& run : runs_) seconds += run.spent();
    double squares = 0;
    for (const Run& run : runs_)
      squares += std::pow(run.spent() - seconds * static_cast<double>(run.solved) / solved, 2);
    // Among few runs the spread says little, and a sample of everything has no error.
    const double error =
        std::sqrt(squares / (seconds * seconds) + 0.3 / static_cast<double>(runs_.size())) *
        std::sqrt(std::max(0.0, 1 - solved / leaves_));
    return Cost{(processor_seconds() - processor_before_) / solved, error};
  }

  PlyKeys keys_;
  bool weak_;
  double leaves_;
  const std::vector<const Book*>& reuse_;
  int threads_;
  const Observer& observer_;
  std::vector<HuffmanKey> places_;
  std::size_t stride_;

  std::mutex mutex_;
  std::deque<Run> runs_;
  std::atomic<std::uint64_t> solved_ = 0;
  Stopwatch watch_;
  Stopwatch since_look_;
  double processor_before_ = processor_seconds();
};

/// Counts each key's position, and its mirror image if that differs.
void count_keys(const PlyKeys& keys, const KeyList& list, double weight, PlyCount& count) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    const Position position = from_huffman_key(keys.board(), keys.ply(), list[index]);
    count.up_to_mirror += weight;
    count.positions += position.is_symmetric() ? weight : 2 * weight;
    if (!immediate_score(position)) count.to_search += weight;
  }
}

PlyCount estimate_ply(const PlyKeys& keys) {
  const double size = keys.estimated_size();
  if (keys.sample().empty()) return {keys.ply(), size, size / 2, size / 2, false};
  KeyList sample(keys.key_bits());
  for (const HuffmanKey& key : keys.sample()) sample.add(key);
  PlyCount total{.ply = keys.ply(), .is_exact = false};
  count_keys(keys, sample, size / static_cast<double>(sample.size()), total);
  return total;
}

PlyCount count_ply(const PlyKeys& keys, double seconds, const Resources& resources) {
  if (keys.estimated_size() > kLargestCountedPly) return estimate_ply(keys);
  const std::vector<KeyRange> segments = keys.segments(keys.everything());
  std::vector<PlyCount> counts(segments.size());
  const Stopwatch watch;
  try {
    for_each_index("counting ply " + std::to_string(keys.ply()), segments.size(), resources.threads,
                   resources.observer, [&](std::size_t index, const ThreadContext& /*context*/) {
                     if (index > 0 && watch.seconds() > seconds) throw OutOfTime{};
                     count_keys(keys, keys.list(segments[index]), 1, counts[index]);
                   });
  } catch (const OutOfTime&) {
    return estimate_ply(keys);
  }
  PlyCount total{.ply = keys.ply()};
  for (const PlyCount& count : counts) {
    total.positions += count.positions;
    total.up_to_mirror += count.up_to_mirror;
    total.to_search += count.to_search;
  }
  return total;
}

}  // namespace

PlyCount count_positions(const Coverage& coverage, int ply, double seconds,
                         const Resources& resources) {
  PlyCount count = count_ply(PlyKeys(coverage, ply), seconds / 2, resources);
  if (std::all_of(coverage.roots.begin(), coverage.roots.end(),
                  [](const Root& root) { return root.position.is_symmetric(); })) {
    return count;
  }
  // A game from such a root may reach a position and not its mirror image.
  const PlyCount apart = count_ply(PlyKeys(coverage, ply, Mirrors::kApart), seconds / 2, resources);
  count.positions = apart.up_to_mirror;
  count.is_exact = count.is_exact && apart.is_exact;
  return count;
}

SearchForecast forecast_search(const Coverage& coverage, double leaves,
                               const std::vector<const Book*>& reuse, Solver& solver,
                               const Observer& observer) {
  SampleSource sample(coverage, leaves, reuse, solver.options().threads, observer);
  try {
    solve_tasks(solver, coverage, sample);
  } catch (const OutOfTime&) {
    // The usual end: the sample is as large as its time allows.
  }
  return sample.forecast();
}

double forecast_book_bytes(const Coverage& coverage, double positions) {
  return positions * (coverage.weak ? kWeakBytesPerPosition : kExactBytesPerPosition);
}

}  // namespace fourfold::core
