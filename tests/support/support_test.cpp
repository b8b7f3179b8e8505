#include <numeric>
#include <thread>

#include "support/batch.hpp"
#include "support/bytes.hpp"
#include "support/text.hpp"
#include "testing.hpp"

namespace fourfold {
namespace {

/// A batch over the numbers below `count`, which leaves what it wrote in `written`.
struct Numbers {
  Numbers(int threads, int count) : batch{.threads = threads}, slots(batch.slots()) {
    batch.read = [this, count](std::size_t slot, auto /*wait*/) {
      slots[slot] = next;
      return next++ < count ? Arrival::kReady : Arrival::kEnded;
    };
    batch.work = [](std::size_t, const Seat&) {};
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

TEST_CASE("a batch writes every job once and in order", "[support]") {
  for (const int threads : {1, 2, 7}) {
    Numbers numbers(threads, 20000);
    numbers.batch.work = [&](std::size_t slot, const Seat& /*seat*/) {
      if (numbers.slots[slot] % 4001 == 0)
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
    };
    numbers.batch.run();
    CHECK(numbers.written.size() == 20000);
    CHECK(numbers.in_order());
  }
}

TEST_CASE("a failed job ends a batch, and nothing after it is written", "[support]") {
  Numbers numbers(3, 100000);
  numbers.batch.work = [&](std::size_t slot, const Seat& /*seat*/) {
    if (numbers.slots[slot] == 500) throw FileError("job 500");
  };
  CHECK(complaint<FileError>([&] { numbers.batch.run(); }) == "job 500");
  CHECK(numbers.written.size() <= 500);
  CHECK(numbers.in_order());
}

TEST_CASE("jobs read before a failed read are still finished", "[support]") {
  Numbers numbers(3, 1000);
  numbers.batch.read = [&, read = numbers.batch.read](std::size_t slot, auto wait) {
    if (numbers.next == 700) throw FileError("unreadable");
    return read(slot, wait);
  };
  CHECK(complaint<FileError>([&] { numbers.batch.run(); }) == "unreadable");
  CHECK(numbers.written.size() == 700);
}

TEST_CASE("idle threads are offered to the last job", "[support]") {
  Numbers numbers(2, 1);
  std::atomic<bool> helped = false;
  numbers.batch.help = [&](const Seat& /*seat*/) {
    helped = true;
    return false;
  };
  numbers.batch.work = [&](std::size_t /*slot*/, const Seat& /*seat*/) {
    for (const Stopwatch watch; !helped && watch.seconds() < 60;) std::this_thread::yield();
  };
  numbers.batch.run();
  CHECK(helped);
}

TEST_CASE("a replacement file appears whole or not at all", "[support]") {
  const ScratchFolder folder;
  write_file(folder / "book", "old");
  {
    ReplacementFile abandoned(folder / "book");
    abandoned.write("half");
    CHECK_MENTIONS(complaint<FileError>([&] { ReplacementFile second(folder / "book"); }),
                   "another run");
  }
  CHECK(read_file(folder / "book") == "old");
  CHECK(!std::filesystem::exists(folder / "book.partial"));

  std::filesystem::create_symlink(folder / "book", folder / "link");
  ReplacementFile file(folder / "link");
  file.write("new");
  file.commit();
  CHECK(read_file(folder / "book") == "new");
}

TEST_CASE("bytes read back as written, and never past their end", "[support]") {
  CHECK(crc32_of("123456789") == 0xcbf43926);
  ByteWriter out;
  out.put(0x0102, 2);
  out.put_varint(300);
  out.put(-5, 1);
  CHECK(out.bytes() == "\x02\x01\xac\x02\xfb");
  ByteReader in(out.bytes());
  CHECK(in.get(2) == 0x0102);
  CHECK(in.get_varint() == 300);
  CHECK(in.get_signed_byte() == -5);
  CHECK_THROWS_AS(in.get(1), FormatError);
}

TEST_CASE("text is made safe for a terminal", "[support]") {
  CHECK(printable("Z\xc3\xbcrich") == "Z\xc3\xbcrich");
  CHECK(printable("\x1b[2J\xc2\x9b\xff") == "\\x1b[2J\\xc2\\x9b\\xff");
}

}  // namespace
}  // namespace fourfold
