#include "books/cluster/cluster.hpp"

#include <deque>
#include <mutex>
#include <thread>

#include "books/book/format.hpp"
#include "plumbing/base/encoding.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/mpi/messages.hpp"

// Each report but a follower's last gets one reply. A follower sends nothing while it awaits a
// reply, so two sends never wait for each other.

namespace fourfold::core {
namespace {

using namespace std::chrono_literals;

constexpr double kReportSeconds = 0.25;

struct Report {
  std::uint64_t chunks_wanted = 0;
  bool is_last = false;
  std::vector<LeafResult> results;

  friend auto members(Report& it) { return std::tie(it.chunks_wanted, it.is_last, it.results); }
};

struct Reply {
  bool has_ended = false;  ///< The tasks have run out.
  std::vector<Chunk> chunks;

  friend auto members(Reply& it) { return std::tie(it.has_ended, it.chunks); }
};

/// Rank 0's view of the tasks: its own threads draw on them, and between times it answers reports.
class Leader final : public TaskSource {
 public:
  Leader(Dispatcher& source, int ranks, bool weak)
      : source_(source), weak_(weak), settled_(ranks), followers_(ranks - 1) {}

  Arrival next(Chunk& chunk) override { return source_.next(chunk); }
  void prepare(Chunk& chunk) override { source_.prepare(chunk); }
  void report(const LeafResult& result) override { credit(0, result); }

  void tick() override {
    while (const auto message = mpi::receive()) answer(*message);
    source_.tick();
  }

  [[nodiscard]] bool has_followers() const { return followers_ > 0; }
  [[nodiscard]] std::vector<std::uint64_t> settled() const {
    return {settled_.begin(), settled_.end()};
  }

 private:
  void credit(int rank, const LeafResult& result) {
    source_.report(result);
    if (result.bounds.is_settled(weak_)) ++settled_[rank];
  }

  void answer(const mpi::Message& message) {
    const auto report = decode_message<Report>(message.bytes);
    for (const LeafResult& result : report.results) credit(message.sender, result);
    if (report.is_last) {
      --followers_;
      return;
    }
    Reply reply;
    Chunk chunk;
    while (reply.chunks.size() < report.chunks_wanted &&
           source_.next_for(message.sender, chunk) == Arrival::kReady)
      source_.prepare(reply.chunks.emplace_back(std::exchange(chunk, {})));
    reply.has_ended = reply.chunks.size() < report.chunks_wanted;
    mpi::send(message.sender, encode_message(reply));
  }

  Dispatcher& source_;
  bool weak_;
  std::vector<std::atomic<std::uint64_t>> settled_;
  int followers_;
};

/// Another rank's view: it keeps a chunk in stock for each thread, so that none waits for rank 0.
class Follower final : public TaskSource {
 public:
  Follower(int threads, const Heartbeat& heartbeat) : stock_size_(threads), heartbeat_(heartbeat) {}

  Arrival next(Chunk& chunk) override {
    const std::lock_guard lock(mutex_);
    correspond();
    if (stock_.empty()) return ended_ ? Arrival::kEnded : Arrival::kNotYet;
    chunk = std::move(stock_.front());
    stock_.pop_front();
    correspond();
    return Arrival::kReady;
  }

  void report(const LeafResult& result) override {
    const std::lock_guard lock(mutex_);
    results_.push_back(result);
  }

  void tick() override {
    heartbeat_();
    const std::lock_guard lock(mutex_);
    correspond();
  }

  void say_goodbye() {
    while (awaiting_reply_) {
      heartbeat_();
      take_reply();
      std::this_thread::sleep_for(200us);
    }
    send_report(0, true);
  }

 private:
  void correspond() {
    take_reply();
    if (awaiting_reply_) return;
    const std::size_t wanted = ended_ ? 0 : stock_size_ - stock_.size();
    if (wanted > 0 || (!results_.empty() && since_report_.lap(kReportSeconds)))
      send_report(wanted, false);
  }

  void send_report(std::size_t wanted, bool is_last) {
    mpi::send(0, encode_message(Report{wanted, is_last, std::exchange(results_, {})}));
    awaiting_reply_ = !is_last;
  }

  void take_reply() {
    const auto message = mpi::receive();
    if (!message) return;
    const auto reply = decode_message<Reply>(message->bytes);
    ended_ = ended_ || reply.has_ended;
    stock_.insert(stock_.end(), reply.chunks.begin(), reply.chunks.end());
    awaiting_reply_ = false;
  }

  std::size_t stock_size_;
  const Heartbeat& heartbeat_;
  std::mutex mutex_;
  std::deque<Chunk> stock_;
  std::vector<LeafResult> results_;
  bool awaiting_reply_ = false;
  bool ended_ = false;
  Stopwatch since_report_;
};

}  // namespace

Ranks meet_for_book(const BookJob& job, bool as_part) {
  // The description names only the first root.
  ByteWriter roots;
  for (const Root& root : job.coverage.roots)
    write_key(roots, folded_huffman_key(root.position), 256);
  return meet_ranks(fmt::format("{} (checksum {:08x}) with search {}", job.coverage.describe(),
                                crc32_of(roots.bytes()), kSolverVersion),
                    as_part ? fmt::format("{}/{}", job.shard.number, job.shard.count) : "");
}

std::vector<std::uint64_t> lead_ranks(Dispatcher& dispatcher, int ranks, Solver& solver,
                                      const Coverage& coverage) {
  Leader leader(dispatcher, ranks, coverage.weak);
  solve_tasks(solver, coverage, leader);
  while (leader.has_followers()) {
    leader.tick();
    std::this_thread::sleep_for(200us);
  }
  return leader.settled();
}

void dismiss_followers(int ranks) {
  for (int followers = ranks - 1; followers > 0;) {
    const mpi::Message message = mpi::await();
    if (decode_message<Report>(message.bytes).is_last) {
      --followers;
    } else {
      mpi::send(message.sender, encode_message(Reply{.has_ended = true}));
    }
  }
}

void follow_first_rank(Solver& solver, const Coverage& coverage, const Heartbeat& heartbeat) {
  Follower follower(solver.options().threads, heartbeat);
  solve_tasks(solver, coverage, follower);
  follower.say_goodbye();
}

}  // namespace fourfold::core
