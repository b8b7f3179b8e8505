#pragma once

#include <mutex>
#include <unordered_map>

#include "books/bookgen/journal.hpp"
#include "books/bookgen/schedule.hpp"

namespace fourfold::core {

/// What is known of the leaves: scores in the level itself, and bounds for the few half-solved.
class LeafScores {
 public:
  LeafScores(Level& leaves, bool weak) : leaves_(leaves), weak_(weak) {}

  /// Returns whether this has settled the leaf. Throws FormatError if the leaf does not exist or
  /// the result contradicts what is known.
  bool add(const LeafResult& result);

  [[nodiscard]] bool is_settled(std::uint64_t leaf) const {
    return leaves_.score(leaf).has_value();
  }
  [[nodiscard]] Bounds bounds(std::uint64_t leaf) const;
  [[nodiscard]] Position position(std::uint64_t leaf) const { return leaves_.position(leaf); }

 private:
  Level& leaves_;
  bool weak_;
  std::unordered_map<std::uint64_t, Bounds> unsettled_;
};

/// Hands out those leaves of a schedule that are still open, in their rising order, and journals
/// the results.
class Dispatcher final : public TaskSource {
 public:
  /// `journal` may be null. A book supplies bounds or, if it is imported, guesses.
  Dispatcher(LeafScores& scores, const Leaves& schedule, Journal* journal,
             std::vector<const Book*> books, Observer observer);

  Arrival next(Chunk& chunk) override { return next_for(0, chunk); }
  /// Each solver, numbered from 0, works through a run of its own. When that ends, it takes over
  /// the second half of the longest that is left.
  Arrival next_for(int solver, Chunk& chunk);
  void prepare(Chunk& chunk) override;
  void report(const LeafResult& result) override;
  void tick() override;

  /// Has `watch` told of each leaf that is settled from now on, one at a time.
  void on_settled(std::function<void(std::uint64_t)> watch) { on_settled_ = std::move(watch); }
  /// Before the work, tells the user of any tasks that the journal has settled already.
  void announce_resumption(const Notify& notify) const;

  /// Does the work, and makes all results survive a power cut even if it throws.
  void save_after(const std::function<void()>& work);
  [[nodiscard]] std::uint64_t open_tasks() const { return open_; }

 private:
  /// Turns of the schedule that are yet to be handed out.
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - first; }
  };

  Run take_from_longest();
  void save(bool syncs);

  LeafScores& scores_;
  const Leaves& schedule_;
  Journal* journal_;
  std::vector<const Book*> books_;
  Observer observer_;
  std::function<void(std::uint64_t)> on_settled_ = [](std::uint64_t) {};

  std::mutex mutex_;
  std::vector<Run> runs_;
  std::atomic<std::uint64_t> open_ = 0;
  std::vector<LeafResult> unwritten_;

  Stopwatch since_write_;
  Stopwatch since_sync_;
};

}  // namespace fourfold::core
