#include <atomic>
#include <numeric>
#include <thread>

#include "plumbing/jobs/batch.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

/// A batch over the numbers below `count`, which leaves what it wrote in `written`.
struct Numbers {
  Numbers(int threads, int count) : batch{.threads = threads}, slots(batch.slots()) {
    batch.read = [this, count](std::size_t slot, auto /*wait*/) {
      slots[slot] = next;
      return next++ < count ? Arrival::kReady : Arrival::kEnded;
    };
    batch.work = [](std::size_t, const ThreadContext&) {};
    batch.write = [this](std::size_t slot) { written.push_back(slots[slot]); };
  }

  [[nodiscard]] bool in_order() const {
    std::vector<int> expected(written.size());
    std::iota(expected.begin(), expected.end(), 0);
    return written == expected;
  }

  Batch batch;
  std::vector<int> slots;
  std::vector<int> written;
  int next = 0;
};

TEST_CASE("a batch writes every job once and in order", "[jobs]") {
  for (const int threads : {1, 2, 7}) {
    Numbers numbers(threads, 20000);
    numbers.batch.work = [&](std::size_t slot, const ThreadContext& /*context*/) {
      if (numbers.slots[slot] % 4001 == 0)
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
    };
    numbers.batch.run();
    CHECK(numbers.written.size() == 20000);
    CHECK(numbers.in_order());
  }
}

TEST_CASE("a guest's batch starts alone, calls in threads, and ticks on its own", "[jobs]") {
  const GuestScope guest;
  const std::thread::id caller = std::this_thread::get_id();
  Numbers numbers(3, 2000);
  std::atomic<int> jobs_of_others = 0;
  std::atomic<bool> has_strayed = false;
  numbers.batch.work = [&](std::size_t slot, const ThreadContext& context) {
    if (std::this_thread::get_id() != caller) ++jobs_of_others;
    if (numbers.slots[slot] != 0) return;
    if (std::this_thread::get_id() != caller) has_strayed = true;
    while (jobs_of_others == 0) context.heartbeat();
  };
  numbers.batch.tick = [&] { has_strayed = has_strayed || std::this_thread::get_id() != caller; };
  numbers.batch.run();
  CHECK(!has_strayed);
  CHECK(numbers.written.size() == 2000);
  CHECK(numbers.in_order());
}

TEST_CASE("a failed job ends a batch, and nothing after it is written", "[jobs]") {
  Numbers numbers(3, 100000);
  numbers.batch.work = [&](std::size_t slot, const ThreadContext& /*context*/) {
    if (numbers.slots[slot] == 500) throw FileError("job 500");
  };
  CHECK(complaint<FileError>([&] { numbers.batch.run(); }) == "job 500");
  CHECK(numbers.written.size() <= 500);
  CHECK(numbers.in_order());
}

TEST_CASE("jobs read before a failed read are still finished", "[jobs]") {
  Numbers numbers(3, 1000);
  numbers.batch.read = [&, read = numbers.batch.read](std::size_t slot, auto wait) {
    if (numbers.next == 700) throw FileError("unreadable");
    return read(slot, wait);
  };
  CHECK(complaint<FileError>([&] { numbers.batch.run(); }) == "unreadable");
  CHECK(numbers.written.size() == 700);
}

TEST_CASE("idle threads are offered to the last job", "[jobs]") {
  Numbers numbers(2, 1);
  std::atomic<bool> helped = false;
  numbers.batch.help = [&](const ThreadContext& /*context*/) {
    helped = true;
    return false;
  };
  numbers.batch.work = [&](std::size_t /*slot*/, const ThreadContext& /*context*/) {
    for (const Stopwatch watch; !helped && watch.seconds() < 60;) std::this_thread::yield();
  };
  numbers.batch.run();
  CHECK(helped);
}

}  // namespace
}  // namespace fourfold::core
