#include "long_solve/ranks/solving_ranks.hpp"

#include <future>
#include <thread>

#include "plumbing/jobs/mpi/messages.hpp"
#include "plumbing/jobs/parallel.hpp"
#include "plumbing/system/machine.hpp"

// A follower sends a message, and nothing more until it has the reply, so two sends never wait for
// each other.

namespace fourfold::core {

static auto members(Answer& it) {
  return std::tie(it.value, it.moves, it.best, it.basis, it.line, it.limit_expired, it.nodes,
                  it.seconds);
}
static auto members(Goal& it) { return std::tie(it.test, it.bounds); }
static auto members(ActiveTest& it) { return std::tie(it.open, it.threads, it.new_nodes); }
static auto members(RankMessage& it) {
  auto& [nodes, results, places, goals] = it.update;
  return std::tie(it.is_last, it.positions, it.answers, nodes, results, places, goals);
}

std::string RankMessage::encode() const { return encode_message(*this); }
RankMessage RankMessage::decode(std::string_view bytes) {
  return decode_message<RankMessage>(bytes);
}

namespace {

constexpr std::chrono::microseconds kPause{500};

/// Rank 0. While it lives, a thread of its own answers the others.
class Leader {
 public:
  Leader(Tracker& tracker, int ranks) : tracker_(tracker), followers_(ranks) {
    tracker.connect(ranks - 1);
    std::vector<mpi::Message> first;
    while (std::ssize(first) < ranks - 1) {
      const auto& [rank, bytes] = first.emplace_back(mpi::await());
      const std::size_t threads = RankMessage::decode(bytes).answers.size();
      followers_[rank].positions.resize(threads);
      followers_[rank].answers.resize(threads);
      for (std::size_t thread = 0; thread < threads; ++thread) threads_.emplace_back(rank, thread);
    }
    const UnboundThread unbound;
    server_ = std::async(std::launch::async, [this, first] { serve(first); });
  }
  ~Leader() { is_closing_ = true; }

  /// Of all followers.
  [[nodiscard]] int threads() const { return static_cast<int>(threads_.size()); }

  /// Has one of those threads answer a position.
  Answer delegate(int thread, const Position& position, const Heartbeat& heartbeat) {
    const auto [rank, its_thread] = threads_[thread];
    std::unique_lock lock(mutex_);
    std::future<Answer> answer = (followers_[rank].answers[its_thread] = {}).get_future();
    followers_[rank].positions[its_thread] = position;
    lock.unlock();
    while (answer.wait_for(4 * kPause) != std::future_status::ready) heartbeat();
    return answer.get();
  }

  void dismiss() {
    is_done_ = true;
    server_.get();
  }

 private:
  /// What is under way with one follower, by its thread.
  struct Exchange {
    std::vector<std::optional<Position>> positions;  ///< Those that are not sent yet.
    std::vector<std::promise<Answer>> answers;
  };

  void serve(const std::vector<mpi::Message>& first) {
    for (const mpi::Message& message : first) reply(message);
    while (dismissed_ < first.size() && !is_closing_) {
      const auto message = mpi::receive();
      message ? reply(*message) : std::this_thread::sleep_for(kPause);
    }
  }

  void reply(const mpi::Message& message) {
    RankMessage heard = RankMessage::decode(message.bytes);
    tracker_.hear(message.sender - 1, std::move(heard.update));
    RankMessage told{is_done_,
                     std::vector<std::optional<Position>>(heard.answers.size()),
                     {},
                     tracker_.tell(message.sender - 1)};
    std::unique_lock lock(mutex_);
    Exchange& follower = followers_[message.sender];
    for (std::size_t thread = 0; thread < heard.answers.size(); ++thread) {
      if (const auto& found = heard.answers[thread]) follower.answers[thread].set_value(*found);
    }
    told.positions.swap(follower.positions);
    lock.unlock();
    mpi::send(message.sender, told.encode());
    if (told.is_last) ++dismissed_;
  }

  Tracker& tracker_;
  std::vector<std::pair<int, std::size_t>> threads_;  // The rank of each, and its number there.
  std::mutex mutex_;
  std::vector<Exchange> followers_;  // By rank.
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
    mpi::send(0, told.encode());
    std::optional<mpi::Message> reply;
    for (; !reply; reply = mpi::receive()) {
      heartbeat();
      std::this_thread::sleep_for(kPause);
    }
    RankMessage heard = RankMessage::decode(reply->bytes);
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
