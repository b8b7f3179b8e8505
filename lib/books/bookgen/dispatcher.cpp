#include "books/bookgen/dispatcher.hpp"

#include <algorithm>

#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kLargestChunk = 256;
/// Enough chunks that threads finish at about the same time.
constexpr std::size_t kFewestChunks = 128;

constexpr double kWriteSeconds = 0.02;
constexpr double kSyncSeconds = 2;

}  // namespace

bool LeafScores::add(const LeafResult& result) {
  if (result.leaf >= leaves_.size()) throw FormatError("it names a position that the job lacks");
  const Bounds known = bounds(result.leaf) & result.bounds;
  if (known.lower > known.upper) throw FormatError("its results contradict each other");
  if (is_settled(result.leaf)) return false;
  const Bounds wanted = weak_ ? known.weak() : known;
  if (!wanted.is_exact()) {
    unsettled_[result.leaf] = known;
    return false;
  }
  unsettled_.erase(result.leaf);
  leaves_.set_score(result.leaf, wanted.lower);
  return true;
}

Bounds LeafScores::bounds(std::uint64_t leaf) const {
  if (const auto score = leaves_.score(leaf)) return Bounds::of_value(*score, weak_);
  const auto found = unsettled_.find(leaf);
  return found == unsettled_.end() ? Bounds{} : found->second;
}

Dispatcher::Dispatcher(LeafScores& scores, const Leaves& schedule, Journal* journal,
                       std::vector<const Book*> books, Observer observer)
    : scores_(scores),
      schedule_(schedule),
      journal_(journal),
      books_(std::move(books)),
      observer_(std::move(observer)),
      runs_{{0, schedule.size()}} {
  for (const std::uint64_t leaf : schedule) {
    if (!scores.is_settled(leaf)) ++open_;
  }
}

Arrival Dispatcher::next_for(int solver, Chunk& chunk) {
  chunk.clear();
  const std::lock_guard lock(mutex_);
  runs_.resize(std::max<std::size_t>(runs_.size(), solver + 1));
  Run& run = runs_[solver];
  const auto size = std::clamp<std::size_t>(schedule_.size() / kFewestChunks, 1, kLargestChunk);
  while (chunk.size() < size) {
    if (run.size() == 0 && chunk.empty()) run = take_from_longest();
    if (run.size() == 0) break;
    const std::uint64_t leaf = schedule_[run.first++];
    if (!scores_.is_settled(leaf)) chunk.push_back({.leaf = leaf, .known = scores_.bounds(leaf)});
  }
  return chunk.empty() ? Arrival::kEnded : Arrival::kReady;
}

Dispatcher::Run Dispatcher::take_from_longest() {
  Run& longest = *std::ranges::max_element(runs_, {}, &Run::size);
  const std::size_t middle = longest.first + longest.size() / 2;
  return {middle, std::exchange(longest.end, middle)};
}

void Dispatcher::prepare(Chunk& chunk) {
  for (Task& task : chunk) {
    task.position = scores_.position(task.leaf);
    advise(books_, task);
  }
}

void Dispatcher::report(const LeafResult& result) {
  const std::lock_guard lock(mutex_);
  const bool settles = scores_.add(result);
  unwritten_.push_back(result);
  if (!settles) return;
  --open_;
  on_settled_(result.leaf);
}

void Dispatcher::announce_resumption(const Notify& notify) const {
  if (journal_ == nullptr || !journal_->has_results() || open_tasks() == schedule_.size()) return;
  notify(fmt::format("resuming: {} of {} positions are already solved in {}",
                     schedule_.size() - open_tasks(), schedule_.size(), journal_->name()));
}

void Dispatcher::tick() {
  if (since_write_.lap(kWriteSeconds)) save(since_sync_.lap(kSyncSeconds));
  observer_({"solving", schedule_.size() - open_tasks(), schedule_.size()});
}

void Dispatcher::save_after(const std::function<void()>& work) {
  try {
    work();
  } catch (...) {
    save(/*syncs=*/true);
    throw;
  }
  save(/*syncs=*/true);
  if (open_tasks() != 0) throw std::logic_error("the search ended with positions unsolved");
}

void Dispatcher::save(bool syncs) {
  std::unique_lock lock(mutex_);
  const std::vector<LeafResult> results = std::exchange(unwritten_, {});
  lock.unlock();
  if (journal_ == nullptr) return;
  journal_->append(results);
  if (syncs) journal_->sync();
}

}  // namespace fourfold::core
