#include "books/bookgen/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <mutex>
#include <numeric>

#include "books/bookgen/tasks.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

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

/// Cuts the ply into stretches of at least about one run. They come in strides near the golden
/// ratio, which keeps them evenly spread however early the sample ends.
std::vector<KeyRange> stretches_of(const PlyKeys& keys) {
  std::vector<HuffmanKey> sample = keys.sample();
  if (sample.empty()) return {};
  std::sort(sample.begin(), sample.end());
  const auto count = static_cast<std::size_t>(
      std::clamp<double>(keys.estimated_size() / kRunLength, 1, sample.size()));
  sample.front() = keys.everything().first;  // So that the first stretch starts with the ply.
  const auto cut = [&](std::size_t place) {
    return place < count ? sample[place * sample.size() / count] : keys.everything().end;
  };
  std::size_t stride = count * 618 / 1000;
  while (std::gcd(stride, count) != 1) ++stride;
  std::vector<KeyRange> stretches;
  for (std::size_t turn = 1; turn <= count; ++turn)
    stretches.push_back({cut(turn * stride % count), cut(turn * stride % count + 1)});
  return stretches;
}

/// Times runs of leaves, which stand for so many `leaves` in all.
class TimedSample {
 public:
  TimedSample(const Coverage& coverage, double leaves, Solver& solver)
      : coverage_(coverage), leaves_(leaves), solver_(solver) {}

  [[nodiscard]] std::uint64_t solved() const { return solved_; }

  /// Any thread may call.
  void solve(const Chunk& chunk, const ThreadContext& context) {
    std::unique_lock lock(mutex_);
    Run& run = runs_.emplace_back(Run{.size = chunk.size()});
    lock.unlock();
    solve_chunk(solver_, coverage_, chunk, context, [&](const LeafResult& result) {
      if (!result.bounds.is_settled(coverage_.weak)) return;
      const std::lock_guard held(mutex_);
      ++solved_;
      if (++run.solved == run.size) run.seconds = run.watch.seconds();
    });
  }

  bool is_enough() {
    const double spent = watch_.seconds();
    if (spent < kLeastSampleSeconds || !since_look_.lap(0.25)) return false;
    const auto error = relative_error();
    return spent > kMostSampleSeconds ||
           (error &&
            (*error < kWantedError ||
             spent * threads_ > kLargestShareOfJob * processor_spent() / solved_ * leaves_));
  }

  SearchForecast forecast() {
    const auto error = relative_error();
    if (leaves_ == 0) return {0, 0, 1};
    // Each thread is in the middle of two more leaves.
    const double begun =
        std::min(static_cast<double>(solved_) + (error ? 0 : 2 * threads_), leaves_);
    SearchForecast result{solved_,
                          processor_spent() / begun * leaves_ * warm_share(begun, leaves_)};
    if (error) result.spread = std::exp(std::hypot(1.65 * *error, kModelError));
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

  [[nodiscard]] double processor_spent() const { return processor_seconds() - processor_before_; }

  /// The standard error of a leaf's cost, as a share of that; nothing while too few are solved.
  /// Unfinished runs count too, or the hardest would be left out.
  std::optional<double> relative_error() {
    const std::lock_guard lock(mutex_);
    const auto solved = static_cast<double>(solved_);
    if (solved_ == 0 || solved < std::min<double>(kTellingSample, leaves_)) return std::nullopt;
    double seconds = 0;
    for (const Run& run : runs_) seconds += run.spent();
    double squares = 0;
    for (const Run& run : runs_)
      squares += std::pow(run.spent() - seconds * static_cast<double>(run.solved) / solved, 2);
    // Among few runs the spread says little, and a sample of everything has no error.
    return std::sqrt(squares / (seconds * seconds) + 0.3 / static_cast<double>(runs_.size())) *
           std::sqrt(std::max(0.0, 1 - solved / leaves_));
  }

  const Coverage& coverage_;
  double leaves_;
  Solver& solver_;
  int threads_ = solver_.options().threads;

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
  if (keys.sample().empty()) return {size, size / 2, size / 2, false};
  KeyList sample(keys.key_bits());
  for (const HuffmanKey& key : keys.sample()) sample.add(key);
  PlyCount total{.is_exact = false};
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
  PlyCount total;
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

/// The sample is runs of neighbours from all over the ply: runs, since neighbours speed each other
/// up, and from all over, since some regions are far harder than others.
SearchForecast forecast_search(const Coverage& coverage, double leaves,
                               const std::vector<const Book*>& reuse, Solver& solver,
                               const Observer& observer) {
  const PlyKeys keys(coverage, coverage.ply);
  const std::vector<KeyRange> stretches = stretches_of(keys);
  TimedSample sample(coverage, leaves, solver);
  const auto solve_run = [&](std::size_t stretch, const ThreadContext& context) {
    const Level run(keys.board(), keys.ply(), keys.list(stretches[stretch], kRunLength));
    Chunk chunk;
    for (std::size_t leaf = 0; leaf < run.size(); ++leaf) {
      if (!immediate_score(run.position(leaf)))
        advise(reuse, chunk.emplace_back(Task{leaf, run.position(leaf)}));
    }
    sample.solve(chunk, context);
  };
  const auto watch = [&](const Progress& progress) {
    observer({progress.stage, sample.solved(), 0});
    if (sample.is_enough()) throw OutOfTime{};
  };
  try {
    for_each_job(solver, "solving a sample", stretches.size(), watch, solve_run);
  } catch (const OutOfTime&) {
    // The usual end: the sample is as large as its time allows.
  }
  return sample.forecast();
}

}  // namespace fourfold::core
