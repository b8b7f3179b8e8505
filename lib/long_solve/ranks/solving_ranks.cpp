#include "long_solve/ranks/solving_ranks.hpp"

#include <future>
#include <thread>

#include "plumbing/jobs/mpi/messages.hpp"
#include "plumbing/jobs/parallel.hpp"
#include "plumbing/system/machine.hpp"

// A follower sends a message, and nothing more until it has the reply, so two sends never wait for
// each other.

namespace fourfold::core {
namespace {

constexpr std::chrono::microseconds kPause{500};

/// Rank 0. While it lives, a thread of its own answers the others.
class Leader {
 public:
  Leader(Tracker& tracker, int ranks) : tracker_(tracker) {
    tracker.connect(ranks - 1);
    while (std::ssize(followers_) < ranks - 1) reply(mpi::await());
    for (auto& [rank, threads] : followers_) {
      for (RemoteThread& thread : threads) threads_.push_back(&thread);
    }
    const UnboundThread unbound;
    server_ = std::async(std::launch::async, [this] { serve(); });
  }
  ~Leader() { is_closing_ = true; }

  /// Of all followers.
  [[nodiscard]] int threads() const { return static_cast<int>(threads_.size()); }

  /// Has one of those threads answer a position.
  Answer delegate(int thread, const Position& position, const Heartbeat& heartbeat) {
    std::unique_lock lock(mutex_);
    *threads_[thread] = {position};
    std::future<Answer> answer = threads_[thread]->answer.get_future();
    lock.unlock();
    while (answer.wait_for(4 * kPause) != std::future_status::ready) heartbeat();
    return answer.get();
  }

  void dismiss() {
    is_done_ = true;
    server_.get();
  }

 private:
  struct RemoteThread {
    std::optional<Position> position;  ///< Until it is sent.
    std::promise<Answer> answer;
  };

  void serve() {
    while (dismissed_ < followers_.size() && !is_closing_) {
      const auto message = mpi::receive();
      message ? reply(*message) : std::this_thread::sleep_for(kPause);
    }
  }

  void reply(const mpi::Message& message) {
    auto heard = decode_message<RankMessage>(message.bytes);
    tracker_.hear(message.sender - 1, std::move(heard.update));
    RankMessage told{.is_last = is_done_, .update = tracker_.tell(message.sender - 1)};
    std::unique_lock lock(mutex_);
    auto& threads = followers_.try_emplace(message.sender, heard.answers.size()).first->second;
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
      if (const auto& found = heard.answers[thread]) threads[thread].answer.set_value(*found);
      told.positions.push_back(std::exchange(threads[thread].position, std::nullopt));
    }
    lock.unlock();
    mpi::send(message.sender, encode_message(told));
    if (told.is_last) ++dismissed_;
  }

  Tracker& tracker_;
  std::mutex mutex_;
  std::map<int, std::vector<RemoteThread>> followers_;  // By rank, from its first message on.
  std::vector<RemoteThread*> threads_;
  std::size_t dismissed_ = 0;
  std::atomic<bool> is_done_ = false;
  std::atomic<bool> is_closing_ = false;
  std::future<void> server_;  // Last, so that its thread ends before the rest goes.
};

class Follower {
 public:
  Follower(Tracker& tracker, const Question& question)
      : tracker_(tracker), question_(question), positions_(threads_), answers_(threads_) {}

  void run(const Heartbeat& heartbeat) {
    tracker_.connect(1);
    run_on_threads(1 + threads_, [&](int thread) {
      try {
        while (!is_dismissed_) thread == 0 ? exchange(heartbeat) : work(thread - 1);
      } catch (...) {
        is_dismissed_ = true;
        throw;
      }
    });
  }

 private:
  void exchange(const Heartbeat& heartbeat) {
    RankMessage told{false, {}, std::vector<std::optional<Answer>>(threads_), tracker_.tell(0)};
    std::unique_lock lock(mutex_);
    told.answers.swap(answers_);
    lock.unlock();
    mpi::send(0, encode_message(told));
    std::this_thread::sleep_for(kPause);
    auto heard = decode_message<RankMessage>(mpi::await(heartbeat).bytes);
    tracker_.hear(0, std::move(heard.update));
    lock.lock();
    for (int thread = 0; thread < threads_; ++thread) {
      if (heard.positions[thread]) positions_[thread] = heard.positions[thread];
    }
    if (heard.is_last) is_dismissed_ = true;
  }

  /// Answers the thread's position, or helps others until it gets one.
  void work(int thread) {
    struct CalledAway {};
    std::unique_lock lock(mutex_);
    const std::optional<Position> position = std::exchange(positions_[thread], std::nullopt);
    lock.unlock();
    const ThreadContext context{thread, [&] {
                                  const std::lock_guard held(mutex_);
                                  if (is_dismissed_ || positions_[thread]) throw CalledAway{};
                                }};
    try {
      if (position) {
        Answer found = answer(tracker_.solver(), *position, question_, context);
        lock.lock();
        answers_[thread] = std::move(found);
      } else if (!tracker_.help(context)) {
        std::this_thread::sleep_for(kPause / 4);
      }
    } catch (const CalledAway&) {
      // A thread that has a position gets no other, so only the end of all work can cost it that.
    }
  }

  Tracker& tracker_;
  const Question& question_;
  int threads_ = tracker_.solver().options().threads;
  std::mutex mutex_;
  std::vector<std::optional<Position>> positions_;
  std::vector<std::optional<Answer>> answers_;
  std::atomic<bool> is_dismissed_ = false;
};

}  // namespace

void lead_solvers(Tracker& tracker, const Question& question, int ranks,
                  const std::function<void(const RowWorkers&)>& job) {
  Leader leader(tracker, ranks);
  // For each thread of the others, one more here stands in for it and only waits.
  const int own = tracker.solver().options().threads;
  job({own + leader.threads(),
       [&](const Position& position, const ThreadContext& context) {
         return context.thread < own
                    ? answer(tracker.solver(), position, question, context)
                    : leader.delegate(context.thread - own, position, context.heartbeat);
       },
       [&](const ThreadContext& context) {
         if (context.thread < own) return tracker.help(context);
         std::this_thread::sleep_for(4 * kPause);
         return true;
       }});
  leader.dismiss();
}

void follow_first_solver(Tracker& tracker, const Question& question, const Heartbeat& heartbeat) {
  Follower(tracker, question).run(heartbeat);
}

}  // namespace fourfold::core
