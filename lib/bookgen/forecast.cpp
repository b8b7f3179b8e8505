#include "bookgen/forecast.hpp"

#include <algorithm>
#include <numeric>

#include "bookgen/reuse.hpp"

namespace fourfold {
namespace {

constexpr double kExactBytesPerPosition = 0.55;
constexpr double kWeakBytesPerPosition = 0.3;
constexpr std::uint64_t kTellingSample = 4;

struct SampleOver {};

/// Short runs of neighbours from all over the schedule: the runs, since neighbours speed each other
/// up, and from all over, since some regions are far harder than others.
class SampleSource final : public TaskSource {
 public:
  SampleSource(const Level& leaves, const Schedule& schedule, const Book* reuse, bool weak,
               double seconds, const Observer& observer)
      : leaves_(leaves),
        schedule_(schedule),
        reuse_(reuse),
        weak_(weak),
        seconds_(seconds),
        observer_(observer),
        run_length_(std::min<std::size_t>(schedule.parcel_size(), 16)),
        runs_((schedule.size() + run_length_ - 1) / run_length_),
        stride_(runs_ * 618 / 1000) {
    // A stride near the golden ratio keeps the runs evenly spread however early the sample ends.
    while (runs_ > 1 && std::gcd(stride_, runs_) != 1) ++stride_;
  }

  Arrival next(Parcel& parcel) override {
    if (runs_taken_ == runs_) return Arrival::kEnded;
    run_ = (run_ + stride_) % runs_;
    ++runs_taken_;
    const std::size_t end = std::min((run_ + 1) * run_length_, schedule_.size());
    for (std::size_t turn = run_ * run_length_; turn < end; ++turn) {
      const std::uint64_t leaf = schedule_.leaf(turn);
      parcel.push_back({leaf, leaves_.position(leaf)});
      if (reuse_ != nullptr) advise(*reuse_, parcel.back());
    }
    return Arrival::kReady;
  }

  void report(const Finding& finding) override {
    if (finding.bounds.is_settled(weak_)) ++solved_;
  }

  void tick() override {
    observer_({"solving a sample", solved_, 0});
    if (watch_.seconds() > (solved_ < 8 * kTellingSample ? 3 : 1) * seconds_) throw SampleOver{};
  }

  [[nodiscard]] std::uint64_t solved() const { return solved_; }
  [[nodiscard]] double seconds() const { return watch_.seconds(); }

 private:
  const Level& leaves_;
  const Schedule& schedule_;
  const Book* reuse_;
  bool weak_;
  double seconds_;
  const Observer& observer_;
  std::size_t run_length_;
  std::size_t runs_;
  std::size_t stride_;
  std::size_t run_ = 0;
  std::size_t runs_taken_ = 0;
  std::atomic<std::uint64_t> solved_ = 0;
  Stopwatch watch_;
};

}  // namespace

std::vector<PlyCount> count_positions(const Coverage& coverage, const std::vector<Level>& levels,
                                      const Resources& resources) {
  std::vector<PlyCount> counts;
  counts.reserve(levels.size());
  for (const Level& level : levels) counts.push_back({level.ply(), 0, level.size()});
  if (!coverage.root.is_symmetric()) {
    // A game from this root may reach a position and not its mirror image.
    const std::vector<Level> apart = walk(coverage, resources, Mirrors::kApart);
    for (std::size_t level = 0; level < counts.size(); ++level)
      counts[level].positions = apart[level].size();
    return counts;
  }
  for (std::size_t level = 0; level < counts.size(); ++level) {
    for (std::size_t index = 0; index < levels[level].size(); ++index) {
      if (index % 4096 == 0) resources.observer({"counting", index, levels[level].size()});
      counts[level].positions += levels[level].position(index).is_symmetric() ? 1 : 2;
    }
  }
  return counts;
}

Forecast forecast(const Job& job, const std::vector<Level>& levels, const Book* reuse,
                  Solver& solver, double sample_seconds, const Observer& observer) {
  const bool weak = job.coverage.weak;
  const Schedule schedule(levels.back(), job.shard, observer);
  SampleSource sample(levels.back(), schedule, reuse, weak, sample_seconds, observer);
  try {
    solve_tasks(solver, weak, sample);
  } catch (const SampleOver&) {
    // The usual end: the sample is as large as its time allows.
  }
  Forecast result{.tasks = schedule.size(), .sampled = sample.solved()};
  result.seconds = sample.seconds() * static_cast<double>(result.tasks) /
                   static_cast<double>(std::max<std::uint64_t>(result.sampled, 1));
  result.is_lower_limit = result.sampled < std::min(kTellingSample, result.tasks);
  if (result.is_lower_limit) result.seconds = sample.seconds();
  result.memory_bytes = peak_memory(job.coverage, levels);
  for (const Level& level : levels) {
    result.book_bytes +=
        static_cast<double>(level.size()) * (weak ? kWeakBytesPerPosition : kExactBytesPerPosition);
  }
  return result;
}

}  // namespace fourfold
