#include "books/cluster/cluster.hpp"

#include <deque>
#include <mutex>

#include "books/book/format.hpp"
#include "plumbing/base/encoding.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/mpi/messages.hpp"

// Each report but a follower's last gets one reply. A follower sends nothing while it awaits a
// reply, so two sends never wait for each other.

namespace fourfold::core {
namespace {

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

Reply tasks_for(int rank, std::uint64_t chunks_wanted, Dispatcher& dispatcher) {
  Reply reply;
  for (Chunk chunk; reply.chunks.size() < chunks_wanted;) {
    if (dispatcher.next_for(rank, chunk) != Arrival::kReady) break;
    dispatcher.prepare(reply.chunks.emplace_back(std::exchange(chunk, {})));
  }
  reply.has_ended = reply.chunks.size() < chunks_wanted;
  return reply;
}

/// It keeps a chunk in stock for each thread, so that none waits for rank 0.
class Follower final : public TaskSource {
 public:
  explicit Follower(int threads) : stock_size_(threads) {}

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
    const std::lock_guard lock(mutex_);
    correspond();
  }

  void say_goodbye(const Heartbeat& heartbeat) {
    if (awaiting_reply_) mpi::await(heartbeat);
    send_report(0, true);
  }

 private:
  void correspond() {
    if (const auto message = mpi::receive()) {
      const auto reply = decode_message<Reply>(message->bytes);
      ended_ = ended_ || reply.has_ended;
      stock_.insert(stock_.end(), reply.chunks.begin(), reply.chunks.end());
      awaiting_reply_ = false;
    }
    if (awaiting_reply_) return;
    const std::size_t wanted = ended_ ? 0 : stock_size_ - stock_.size();
    if (wanted > 0 || (!results_.empty() && since_report_.lap(kReportSeconds)))
      send_report(wanted, false);
  }

  void send_report(std::size_t wanted, bool is_last) {
    mpi::send(0, encode_message(Report{wanted, is_last, std::exchange(results_, {})}));
    awaiting_reply_ = !is_last;
  }

  std::size_t stock_size_;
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
  // Rank 0 has settled all that no other has.
  std::vector<std::uint64_t> settled(ranks);
  settled[0] = dispatcher.open_tasks();
  int followers = ranks - 1;
  const auto answer = [&](const mpi::Message& message) {
    const auto report = decode_message<Report>(message.bytes);
    for (const LeafResult& result : report.results) {
      dispatcher.report(result);
      if (!result.bounds.is_settled(coverage.weak)) continue;
      ++settled[message.sender];
      --settled[0];
    }
    if (report.is_last) {
      --followers;
    } else {
      mpi::send(message.sender,
                encode_message(tasks_for(message.sender, report.chunks_wanted, dispatcher)));
    }
  };
  solve_tasks(solver, coverage, dispatcher, [&] {
    while (const auto message = mpi::receive()) answer(*message);
  });
  while (followers > 0) answer(mpi::await([&] { dispatcher.tick(); }));
  return settled;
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
  Follower follower(solver.options().threads);
  solve_tasks(solver, coverage, follower, heartbeat);
  follower.say_goodbye(heartbeat);
}

}  // namespace fourfold::core
