#include "plumbing/jobs/batch.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kLargestChunk = 128;
constexpr double kChunkSeconds = 200e-6;
constexpr double kTickSeconds = 5e-3;
/// A guest starts a thread for each such time that it has worked. That is several times the cost.
constexpr double kSecondsPerThread = 250e-6;

thread_local bool is_guest = false;

/// Unwinds a thread's work after another thread has failed.
struct Abandoned {};

struct Chunk {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

class BatchRun {
 public:
  explicit BatchRun(const Batch& batch)
      : batch_(batch), is_guest_(is_guest), finished_(batch.slots()) {}

  void run_thread(int thread) noexcept {
    try {
      const ThreadContext context{thread, [this, thread] {
                                    if (failed_) throw Abandoned{};
                                    look_up(thread, false);
                                  }};
      // Quick jobs are taken many at a time, so that threads rarely meet at the locks.
      std::size_t chunk_size = 1;
      while (!failed_ && !(ended_ && written_ == read_)) {
        const Chunk chunk = read_jobs(chunk_size);
        if (chunk.first == chunk.end) {
          idle(context);
          continue;
        }
        const Stopwatch watch;
        work_on(chunk, context);
        chunk_size = watch.seconds() < kChunkSeconds ? std::min(2 * chunk_size, kLargestChunk)
                                                     : (chunk_size + 1) / 2;
        look_up(thread, false);
      }
    } catch (const Abandoned&) {
      // The thread that failed has left its exception.
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  void finish() {
    for (std::thread& helper : helpers_) helper.join();
    try {
      write_finished(true, true);
    } catch (...) {
      if (!failure_) throw;
    }
    if (failure_) std::rethrow_exception(failure_);
    if (read_failure_) std::rethrow_exception(read_failure_);
  }

 private:
  Chunk read_jobs(std::size_t most) {
    const std::lock_guard lock(reading_);
    Chunk chunk{read_, read_};
    const std::uint64_t limit = std::min(chunk.first + most, written_ + finished_.size());
    Arrival arrival = ended_ || failed_ ? Arrival::kEnded : Arrival::kReady;
    try {
      while (arrival == Arrival::kReady && chunk.end < limit) {
        const bool all_answered = flushed_ == chunk.end;
        arrival = batch_.read(chunk.end % finished_.size(), all_answered ? 20ms : 0ms);
        if (arrival == Arrival::kReady) ++chunk.end;
      }
    } catch (...) {
      read_failure_ = std::current_exception();
      arrival = Arrival::kEnded;
    }
    read_ = chunk.end;
    if (arrival == Arrival::kEnded) ended_ = true;
    return chunk;
  }

  void work_on(Chunk chunk, const ThreadContext& context) {
    for (std::uint64_t job = chunk.first; job < chunk.end; ++job) {
      batch_.work(job % finished_.size(), context);
      finished_[job % finished_.size()].store(job + 1, std::memory_order_release);
    }
  }

  void idle(const ThreadContext& context) {
    look_up(context.thread, true);
    if (flushed_ == read_) {
      batch_.rest();
    } else if (!batch_.help(context)) {
      std::this_thread::sleep_for(50us);
    }
  }

  /// What a thread does between jobs, and now and then within one.
  void look_up(int thread, bool tick_now) {
    write_finished(!is_guest_ || thread == 0, tick_now);
    if (!is_guest_ || thread != 0 || (ended_ && written_ == read_)) return;
    for (int next = 1 + static_cast<int>(helpers_.size());
         next < batch_.threads && since_start_.seconds() >= next * kSecondsPerThread; ++next) {
      const UnboundThread unbound;
      helpers_.emplace_back([this, next] { run_thread(next); });
    }
  }

  void write_finished(bool may_tick, bool tick_now) {
    const std::unique_lock lock(writing_, std::try_to_lock);
    if (!lock || write_failed_) return;
    write_failed_ = true;
    std::uint64_t job = written_;
    for (; finished_[job % finished_.size()].load(std::memory_order_acquire) == job + 1; ++job) {
      batch_.write(job % finished_.size());
    }
    write_failed_ = false;
    written_ = job;
    if (may_tick && since_tick_.lap(tick_now && flushed_ != job ? 0 : kTickSeconds)) {
      batch_.tick();
      flushed_ = job;
    }
  }

  const Batch& batch_;
  bool is_guest_;
  std::vector<std::thread> helpers_;  // Of a guest.
  Stopwatch since_start_;
  std::vector<std::atomic<std::uint64_t>> finished_;  // Per slot: its last finished job, plus 1.

  std::mutex reading_;
  std::atomic<std::uint64_t> read_ = 0;
  std::atomic<bool> ended_ = false;
  std::exception_ptr read_failure_;

  std::mutex writing_;
  std::atomic<std::uint64_t> written_ = 0;
  std::atomic<std::uint64_t> flushed_ = 0;
  bool write_failed_ = false;  // Stays set if `write` throws, so that no job is written twice.
  Stopwatch since_tick_;

  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

}  // namespace

std::size_t Batch::slots() const {
  return std::min(most_slots, threads == 1 ? kLargestChunk
                                           : 4 * kLargestChunk * static_cast<std::size_t>(threads));
}

GuestScope::GuestScope() : was_guest_(std::exchange(is_guest, true)) {}
GuestScope::~GuestScope() { is_guest = was_guest_; }

void Batch::run() const {
  BatchRun run(*this);
  if (is_guest) {
    run.run_thread(0);
  } else {
#pragma omp parallel num_threads(threads) default(none) shared(run)
    run.run_thread(omp_get_thread_num());
  }
  run.finish();
}

}  // namespace fourfold::core
