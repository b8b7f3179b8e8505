#include "game/search/transposition_table.hpp"

#include <thread>

#include "plumbing/base/random.hpp"
#include "plumbing/system/machine.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

/// One board for each layout of the entries.
const std::array<Board, 2> kBoards{Board(7, 6), Board(16, 7)};

/// On the wide board many keys share a half, so a torn entry would pass for another key.
Bits key_number(Board board, std::uint64_t number) {
  return board.bits() > 64 ? Bits{number / 8} << 64 | (number % 8 + 1) : number + 1;
}

Bounds truth_of(std::uint64_t number) {
  return Bounds::exactly(static_cast<int>(hash_key(number) % 41) - 20);
}

TEST_CASE("lower and upper bounds join into an exact score", "[search]") {
  for (const Board board : kBoards) {
    TranspositionTable table(board, kKiB);
    CHECK(table.probe(9) == Bounds{});
    table.store(9, Bounds::at_least(-3), 1);
    CHECK(table.probe(9) == Bounds::at_least(-3));
    table.store(9, Bounds::at_most(-3), 1);
    CHECK(table.probe(9) == Bounds::exactly(-3));
    CHECK(table.probe(9 | Bits{1} << (board.bits() - 1)) == Bounds{});
  }
}

TEST_CASE("a table grows only as told, up to its limit, and keeps its entries", "[search]") {
  for (const Board board : kBoards) {
    TranspositionTable table(board, 5 * kMiB);
    for (std::uint64_t number = 0; number < 300; ++number)
      table.store(key_number(board, number), truth_of(number), 1);
    CHECK(table.bytes_in_use() == 2 * kMiB);
    for (int round = 0; round < 4; ++round) table.expect(1000000);
    CHECK(table.bytes_in_use() == 5 * kMiB);
    for (std::uint64_t number = 0; number < 300; ++number)
      REQUIRE(table.probe(key_number(board, number)) == truth_of(number));
  }
}

TEST_CASE("a result of hours outlasts results of a moment", "[search]") {
  for (const Board board : kBoards) {
    TranspositionTable table(board, 0);
    table.store(key_number(board, 0), truth_of(0), 10'000'000'000);
    std::uint64_t number = 1;
    // Until the first of them has had to go.
    while (number < 3 || (table.probe(key_number(board, 1)) != Bounds{} && number < 20)) {
      table.store(key_number(board, number), truth_of(number), 100'000);
      ++number;
    }
    CHECK(number < 20);
    CHECK(table.probe(key_number(board, 0)) == truth_of(0));
  }
}

TEST_CASE("threads that fight over one bucket never read a wrong entry", "[search]") {
  for (const Board board : kBoards) {
    TranspositionTable table(board, 0);
    std::atomic<int> hits = 0;
    std::atomic<int> wrong = 0;
    const auto fight = [&](std::uint64_t seed) {
      Random random(seed);
      for (int step = 0; step < 200000; ++step) {
        const std::uint64_t number = random.below(32);
        const Bounds found = table.probe(key_number(board, number));
        if (found != Bounds{}) ++(found == truth_of(number) ? hits : wrong);
        table.store(key_number(board, number), truth_of(number), random.below(4096));
      }
    };
    {
      const std::array threads{std::jthread(fight, 1), std::jthread(fight, 2),
                               std::jthread(fight, 3)};
    }
    CHECK(hits > 1000);
    CHECK(wrong == 0);
  }
}

}  // namespace
}  // namespace fourfold::core
