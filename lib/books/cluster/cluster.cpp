#include "books/cluster/cluster.hpp"

#include <deque>
#include <mutex>
#include <thread>

#include "books/book/format.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/mpi/messages.hpp"

// A follower sends a report: how many chunks it wants, whether this is its last, and its results.
// Each but the last gets one reply: whether the tasks have run out, and the chunks. A follower
// sends nothing while it awaits a reply, so two sends never wait for each other.

namespace fourfold::core {
namespace {

using namespace std::chrono_literals;

constexpr double kReportSeconds = 0.25;

void write_chunk(ByteWriter& out, const Chunk& chunk) {
  out.put_varint(chunk.size());
  for (const Task& task : chunk) {
    out.put_varint(task.leaf);
    out.put(static_cast<std::uint64_t>(task.position.key()), 8);
    out.put(static_cast<std::uint64_t>(task.position.key() >> 64), 8);
    for (const int score :
         {task.known.lower, task.known.upper, task.guess.value_or(kInfiniteScore)}) {
      out.put(score, 1);
    }
  }
}

Chunk read_chunk(ByteReader& in, Board board) {
  Chunk chunk(in.get_varint());
  for (Task& task : chunk) {
    task.leaf = in.get_varint();
    const Bits low = in.get(8);
    task.position = Position::from_key(board, Bits{in.get(8)} << 64 | low);
    task.known = {in.get_signed_byte(), in.get_signed_byte()};
    if (const int guess = in.get_signed_byte(); guess != kInfiniteScore) task.guess = guess;
  }
  return chunk;
}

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
    ByteReader in(message.bytes);
    const std::uint64_t wanted = in.get_varint();
    const bool is_last = in.get_byte() != 0;
    for (const LeafResult& result : decode_results(in.take(in.remaining())))
      credit(message.sender, result);
    if (is_last) {
      --followers_;
      return;
    }
    ByteWriter chunks;
    Chunk chunk;
    std::uint64_t given = 0;
    for (; given < wanted && source_.next_for(message.sender, chunk) == Arrival::kReady; ++given) {
      source_.prepare(chunk);
      write_chunk(chunks, chunk);
    }
    mpi::send(message.sender, static_cast<char>(given < wanted) + chunks.bytes());
  }

  Dispatcher& source_;
  bool weak_;
  std::vector<std::atomic<std::uint64_t>> settled_;
  int followers_;
};

/// Another rank's view: it keeps a chunk in stock for each thread, so that none waits for rank 0.
class Follower final : public TaskSource {
 public:
  Follower(const SolverOptions& options, const Heartbeat& heartbeat)
      : board_(options.board), stock_size_(options.threads), heartbeat_(heartbeat) {}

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
    ByteWriter out;
    out.put_varint(wanted);
    out.put(is_last ? 1 : 0, 1);
    out.put_bytes(encode_results(results_));
    results_.clear();
    mpi::send(0, out.bytes());
    awaiting_reply_ = !is_last;
  }

  void take_reply() {
    const auto message = mpi::receive();
    if (!message) return;
    ByteReader in(message->bytes);
    if (in.get_byte() != 0) ended_ = true;
    while (in.remaining() > 0) stock_.push_back(read_chunk(in, board_));
    awaiting_reply_ = false;
  }

  Board board_;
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
    ByteReader in(message.bytes);
    in.get_varint();
    if (const bool is_last = in.get_byte() != 0; is_last) {
      --followers;
    } else {
      mpi::send(message.sender, "\1");
    }
  }
}

void follow_first_rank(Solver& solver, const Coverage& coverage, const Heartbeat& heartbeat) {
  Follower follower(solver.options(), heartbeat);
  solve_tasks(solver, coverage, follower);
  follower.say_goodbye();
}

}  // namespace fourfold::core
