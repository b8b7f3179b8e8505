#include "long_solve/ranks/solving_ranks.hpp"

#include <future>
#include <thread>

#include "long_solve/ranks/solving_letters.hpp"
#include "plumbing/jobs/mpi/messages.hpp"
#include "plumbing/jobs/parallel.hpp"
#include "plumbing/system/machine.hpp"

// A follower first says how many threads it has. From then on it sends a letter, and nothing more
// until it has the reply, so two sends never wait for each other.

namespace fourfold::core {
namespace {

constexpr std::chrono::microseconds kPause{500};

/// Unwinds a follower's searches once rank 0 has all that it needs.
struct Dismissed {};

}  // namespace

class SolvingLeader::Office {
 public:
  Office(TrackedSolver& tracked, const Question& question, int ranks)
      : tracked_(tracked), question_(question), outboxes_(ranks), first_stand_in_(ranks) {
    std::vector<mpi::Message> early;
    for (int greeted = 1; greeted < ranks;) {
      mpi::Message letter = mpi::await();
      if (first_stand_in_[letter.sender]) {
        early.push_back(std::move(letter));
        continue;
      }
      first_stand_in_[letter.sender] = stand_ins_.size();
      for (int thread = 0; thread < std::stoi(letter.bytes); ++thread)
        stand_ins_.push_back({letter.sender, thread});
      ++greeted;
    }
    tracked.tracker().connect(ranks - 1);
    const UnboundThread unbound;
    post_ = std::async(std::launch::async, [this, early, ranks] { serve(early, ranks - 1); });
  }
  ~Office() { is_closing_ = true; }
  Office(const Office&) = delete;
  Office& operator=(const Office&) = delete;

  RowWorkers workers() {
    const int own = tracked_.solver().options().threads;
    return {own + static_cast<int>(stand_ins_.size()),
            [this, own](const Position& position, const ThreadContext& context) {
              return context.thread < own
                         ? answer(tracked_.solver(), position, question_, context)
                         : delegate(stand_ins_[context.thread - own], position, context);
            },
            [this, own](const ThreadContext& context) {
              if (context.thread < own) return tracked_.help(context);
              std::this_thread::sleep_for(4 * kPause);
              return true;
            }};
  }

  void dismiss() {
    is_done_ = true;
    post_.get();
  }

 private:
  struct StandIn {
    int rank;
    int thread;
    std::promise<Answer> answer{};
  };

  Answer delegate(StandIn& stand_in, const Position& position, const ThreadContext& context) {
    std::unique_lock lock(mutex_);
    std::future<Answer> answer = (stand_in.answer = {}).get_future();
    outboxes_[stand_in.rank].emplace_back(stand_in.thread, position);
    lock.unlock();
    while (answer.wait_for(4 * kPause) != std::future_status::ready) context.heartbeat();
    return answer.get();
  }

  void serve(const std::vector<mpi::Message>& early, int followers) {
    for (const mpi::Message& letter : early) followers -= reply(letter);
    while (followers > 0 && !is_closing_) {
      if (const auto letter = mpi::receive()) {
        followers -= reply(*letter);
      } else {
        std::this_thread::sleep_for(kPause);
      }
    }
  }

  /// Returns 1 if that follower is now dismissed.
  int reply(const mpi::Message& letter) {
    SolvingLetter heard = SolvingLetter::decode(letter.bytes, tracked_.solver().options().board);
    tracked_.hear(letter.sender - 1, std::move(heard.news));
    SolvingLetter told{.is_last = is_done_, .news = tracked_.tracker().tell(letter.sender - 1)};
    {
      const std::lock_guard lock(mutex_);
      for (auto& [thread, found] : heard.answers) {
        stand_ins_[first_stand_in_[letter.sender].value_or(0) + thread].answer.set_value(
            std::move(found));
      }
      told.positions.swap(outboxes_[letter.sender]);
    }
    mpi::send(letter.sender, told.encode());
    return told.is_last ? 1 : 0;
  }

  TrackedSolver& tracked_;
  const Question& question_;
  std::mutex mutex_;
  std::vector<std::vector<std::pair<int, Position>>> outboxes_;  // By rank.
  std::vector<std::optional<std::size_t>> first_stand_in_;       // By rank.
  std::vector<StandIn> stand_ins_;
  std::atomic<bool> is_done_ = false;
  std::atomic<bool> is_closing_ = false;
  std::future<void> post_;  // Last, so that its thread ends before the rest goes.
};

SolvingLeader::SolvingLeader(TrackedSolver& tracked, const Question& question, int ranks)
    : office_(std::make_unique<Office>(tracked, question, ranks)) {}
SolvingLeader::~SolvingLeader() = default;
RowWorkers SolvingLeader::workers() const { return office_->workers(); }
void SolvingLeader::dismiss() { office_->dismiss(); }

namespace {

class SolvingFollower {
 public:
  SolvingFollower(TrackedSolver& tracked, const Question& question)
      : tracked_(tracked), question_(question), positions_(tracked.solver().options().threads) {}

  void run(const Heartbeat& heartbeat) {
    const int threads = static_cast<int>(positions_.size());
    mpi::send(0, std::to_string(threads));
    tracked_.tracker().connect(1);
    run_on_threads(1 + threads, [&](int thread) {
      try {
        thread == 0 ? correspond(heartbeat) : work(thread - 1);
      } catch (const Dismissed&) {
        // The thread that ended first knows why.
      } catch (...) {
        is_dismissed_ = true;
        throw;
      }
    });
  }

 private:
  void correspond(const Heartbeat& heartbeat) {
    while (!is_dismissed_) {
      SolvingLetter told{.news = tracked_.tracker().tell(0)};
      std::unique_lock lock(mutex_);
      told.answers.swap(answers_);
      lock.unlock();
      mpi::send(0, told.encode());
      std::optional<mpi::Message> letter;
      for (; !letter; letter = mpi::receive()) {
        heartbeat();
        std::this_thread::sleep_for(kPause);
      }
      SolvingLetter heard = SolvingLetter::decode(letter->bytes, tracked_.solver().options().board);
      tracked_.hear(0, std::move(heard.news));
      lock.lock();
      for (const auto& [thread, position] : heard.positions) positions_[thread] = position;
      if (heard.is_last) is_dismissed_ = true;
    }
  }

  void work(int thread) {
    const ThreadContext context{thread, [this] {
                                  if (is_dismissed_) throw Dismissed{};
                                }};
    while (!is_dismissed_) {
      std::unique_lock lock(mutex_);
      const std::optional<Position> position = std::exchange(positions_[thread], std::nullopt);
      lock.unlock();
      if (position) {
        Answer found = answer(tracked_.solver(), *position, question_, context);
        lock.lock();
        answers_.emplace_back(thread, std::move(found));
      } else if (!help_until_needed(context)) {
        std::this_thread::sleep_for(kPause / 4);
      }
    }
  }

  bool help_until_needed(const ThreadContext& context) {
    struct Needed {};
    try {
      return tracked_.help({context.thread, [&] {
                              context.heartbeat();
                              const std::lock_guard lock(mutex_);
                              if (positions_[context.thread]) throw Needed{};
                            }});
    } catch (const Needed&) {
      return true;
    }
  }

  TrackedSolver& tracked_;
  const Question& question_;
  std::mutex mutex_;
  std::vector<std::optional<Position>> positions_;  // By thread.
  std::vector<std::pair<int, Answer>> answers_;
  std::atomic<bool> is_dismissed_ = false;
};

}  // namespace

void follow_first_solver(TrackedSolver& tracked, const Question& question,
                         const Heartbeat& heartbeat) {
  SolvingFollower(tracked, question).run(heartbeat);
}

}  // namespace fourfold::core
