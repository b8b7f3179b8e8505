#include "interfaces/server/scheduler.hpp"

#include <numeric>

#include "interfaces/routes/route.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr int kLongSearchesAtLeast = 32;
constexpr double kSecondsPerTurn = 0.005;
/// For so long new requests overtake a long search; no longer, or a flood of them would starve it.
constexpr std::chrono::milliseconds kHandicap{100};
constexpr std::chrono::milliseconds kHelpersRest{1};

}  // namespace

/// A turn and a place in the solvers. The lock is not held between its start and its end.
class Scheduler::Turn {
 public:
  Turn(Scheduler& scheduler, Lock& lock) : scheduler_(scheduler), lock_(lock) {
    scheduler.await_turn(lock, {});
    // The place used last, so that a quiet server touches the memory of only a few.
    place_ = scheduler.free_places_.back();
    scheduler.free_places_.pop_back();
    lock.unlock();
  }

  ~Turn() {
    lock_.lock();
    if (long_search_) scheduler_.long_searches_.erase(*long_search_);
    scheduler_.free_places_.push_back(place_);
    ++scheduler_.free_turns_;
    scheduler_.hand_out_turns();
  }

  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  [[nodiscard]] int place() const { return place_; }

  void let_others_go(const std::shared_ptr<Solver>& solver) {
    Lock lock(scheduler_.mutex_);
    auto& searches = scheduler_.long_searches_;
    if (!long_search_) {
      if (std::ssize(searches) >= scheduler_.most_long_searches_) {
        throw HttpError(kHttpUnavailable,
                        fmt::format("the server is busy with {} searches", searches.size()));
      }
      long_search_ = searches.insert(searches.end(), solver);
    }
    ++scheduler_.free_turns_;
    scheduler_.await_turn(lock, kHandicap);
  }

 private:
  Scheduler& scheduler_;
  Lock& lock_;
  int place_ = 0;
  std::optional<std::list<std::shared_ptr<Solver>>::iterator> long_search_;
};

Scheduler::Scheduler(int threads)
    : threads_(threads),
      most_long_searches_(std::max(kLongSearchesAtLeast, threads)),
      free_turns_(threads),
      free_places_(places()) {
  std::iota(free_places_.rbegin(), free_places_.rend(), 0);
  for (int helper = 1; helper < threads; ++helper)
    helpers_.emplace_back([this](const std::stop_token& stop) { help_long_searches(stop); });
}

void Scheduler::run(const std::shared_ptr<Solver>& solver, const Heartbeat& check,
                    const Work& work) {
  Lock lock(mutex_);
  Turn turn(*this, lock);
  Stopwatch watch;
  work({turn.place(), [&] {
          if (watch.seconds() < kSecondsPerTurn) return;
          turn.let_others_go(solver);
          check();
          watch = {};
        }});
}

void Scheduler::await_turn(Lock& lock, Clock::duration handicap) {
  Waiter waiter;
  line_.emplace(Clock::now() + handicap, &waiter);
  hand_out_turns();
  waiter.woken.wait(lock, [&] { return waiter.has_turn; });
}

void Scheduler::hand_out_turns() {
  for (; free_turns_ > 0 && !line_.empty(); --free_turns_) {
    Waiter& waiter = *line_.extract(line_.begin()).mapped();
    waiter.has_turn = true;
    waiter.woken.notify_one();
  }
  if (free_turns_ > 0 && !long_searches_.empty()) help_wanted_.notify_one();
}

void Scheduler::help_long_searches(const std::stop_token& stop) {
  const Heartbeat make_way = [this] {
    const Lock lock(mutex_);
    if (!line_.empty()) throw std::runtime_error("a request wants the turn");
  };
  Lock lock(mutex_);
  for (std::size_t round = 0;; ++round) {
    help_wanted_.wait(lock, stop, [&] { return free_turns_ > 0 && !long_searches_.empty(); });
    if (stop.stop_requested()) return;
    const auto solver = *std::next(long_searches_.begin(), round % long_searches_.size());
    const Turn turn(*this, lock);
    try {
      if (!solver->help({turn.place(), make_way})) std::this_thread::sleep_for(kHelpersRest);
    } catch (const std::exception&) {
      // The request goes on alone, and reports any fault that it meets itself.
    }
  }
}

}  // namespace fourfold::core
