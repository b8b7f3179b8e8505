#include "books/book/bitbully.hpp"
#include "books/book/entries.hpp"
#include "books/book/pons.hpp"
#include "books/book/reader.hpp"
#include "books/book/solved_book.hpp"
#include "game/search/quiet_game.hpp"
#include "plumbing/jobs/parallel.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

/// The unfinished positions, mirror images included, that the book has wrong or lacks.
int count_faults(const Book& book, const std::vector<Level>& levels) {
  int faults = 0;
  for (const Level& level : levels) {
    for (std::size_t index = 0; index < level.size(); ++index) {
      const Position position = level.position(index);
      if (position.is_over()) continue;
      for (const Position& view : {position, position.mirrored()}) {
        faults += static_cast<int>(stored_score(book, view) != level.score(index));
      }
    }
  }
  return faults;
}

TEST_CASE("the cache keeps to its budget, and to the blocks that are in use", "[book]") {
  const Coverage coverage{Position(), 8};
  std::vector<Level> levels = walk(coverage, {});
  const Level& leaves = levels.back();
  for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf)
    levels.back().set_score(leaf, static_cast<int>(leaf % 9));
  constexpr std::size_t kBudget = 250 * kKiB;
  const BookReader book(
      std::make_unique<FileContents>("book", encode_book(coverage, levels, Origin::kSolved, {})),
      kBudget);
  std::atomic<int> faults = 0;
  run_on_threads(3, [&](int thread) {
    for (std::size_t leaf = thread; leaf < leaves.size(); leaf += 499) {
      const Position position = leaves.position(leaf);
      if (!position.is_over() && stored_score(book, position) != leaves.score(leaf)) ++faults;
      if (book.cached_bytes() > kBudget) ++faults;
    }
  });
  CHECK(faults == 0);

  BlockCache cache(kBudget, 10 * kBudget);
  std::vector<BlockCache::Slot> slots(20);
  std::size_t decodings = 0;
  for (std::size_t passing = 1; passing < slots.size(); ++passing) {
    for (const std::size_t block : {std::size_t{0}, passing, passing}) {
      cache.find(slots[block], block, 0, [&] {
        ++decodings;
        return Block{std::vector<std::uint64_t>(Block::kMostEntries / 2)};
      });
    }
  }
  CHECK(decodings <= slots.size() + 3);
}

TEST_CASE("a book answers what it covers, with keys of any length and any cache", "[book]") {
  for (const auto& [board, root_ply, ply] : {std::tuple{Board(4, 4), 0, 16},
                                             {Board(7, 6), 26, 32},
                                             {Board(10, 6), 54, 60},
                                             {Board(16, 7), 100, 104}}) {
    for (const bool weak : {false, true}) {
      const Coverage coverage{Position(board, quiet_game(board, root_ply, 1)), ply, weak};
      const std::vector<Level> levels = solved_levels(coverage);
      const auto book =
          book_from(encode_book(coverage, levels, Origin::kSolved, {}), weak ? 0 : kMiB);
      INFO(board.name());
      CHECK(count_faults(*book, levels) == 0);
      CHECK(stored_score(*book, coverage.roots[0].position) ==
            Solver({.board = board}).score(coverage.roots[0].position, {.weak = weak}));
      const Position stranger(board, quiet_game(board, root_ply + 1, 2));
      if (root_ply > 0) CHECK(book->probe(stranger) == Bounds{});
    }
  }
}

TEST_CASE("a search with a book scores as one without, inside and outside it", "[book]") {
  const Board board(5, 5);
  for (const bool weak : {false, true}) {
    const Coverage coverage{played("332", board), 8, weak};
    const auto book = book_of(coverage, solved_levels(coverage));
    Solver with({.board = board, .book = book.get()});
    Solver without({.board = board});
    for (const Level& level : walk({played("3", board), 4}, {})) {
      for (std::size_t index = 0; index < level.size(); ++index) {
        REQUIRE(with.score(level.position(index)) == without.score(level.position(index)));
      }
    }
    CHECK(with.stats().book_hits > 20);
  }
}

TEST_CASE("a book bounds the positions one ply past it", "[book]") {
  const Board board = GENERATE(Board(5, 4), Board(4, 5));
  const Coverage coverage{Position(board), 3, GENERATE(false, true)};
  const auto book = book_of(coverage, solved_levels(coverage));
  Solver with({.board = board, .book = book.get()});
  Solver without({.board = board});
  const auto levels = walk({Position(board), 4}, {});
  int tight = 0;
  for (std::size_t index = 0; index < levels.back().size(); ++index) {
    const Position position = levels.back().position(index);
    const int score = without.score(position);
    Budget no_search{.nodes = 0};
    const Bounds known = with.solve(position, {}, no_search);
    REQUIRE(known.contains(score));
    REQUIRE(with.score(position) == score);
    tight += static_cast<int>(known.lower == score);
  }
  CHECK(tight > 20);
}

TEST_CASE("every truncation and bit flip of a book is refused by name", "[book]") {
  const std::string bytes = read_file(golden(GENERATE("v1.book", "v2.book")));
  const auto is_refused = [](std::string damaged) {
    return complaint<FileError>([&] { book_from(std::move(damaged)); }).starts_with("test.book: ");
  };
  for (std::size_t size = 0; size < bytes.size(); ++size)
    REQUIRE(is_refused(bytes.substr(0, size)));
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string damaged = bytes;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
    REQUIRE(is_refused(damaged));
  }
  CHECK(is_refused(bytes + '\0'));
  CHECK_MENTIONS(complaint<FileError>([&] { book_from(std::string(bytes).replace(8, 1, "\3")); }),
                 "version 3");
}

TEST_CASE("the golden book of version 1 opens whole", "[book]") {
  const auto book = open_book(golden("v1.book"));
  const Coverage coverage{Position(Board(5, 4)), 6};
  CHECK(book->info().coverage == coverage);
  CHECK(count_faults(*book, solved_levels(coverage)) == 0);
}

TEST_CASE("Pons's format reads back what it kept", "[book]") {
  const Board board(5, 4);
  const std::vector<Level> levels = solved_levels({Position(board), 5});
  const PonsBook written = encode_pons_book(board, levels);
  CHECK(written.crowded_out == 0);
  CHECK(count_faults(*book_from(written.bytes), levels) == 0);
  CHECK(book_from(written.bytes)->info().imported);
  CHECK_THROWS_AS(book_from(written.bytes.substr(0, 100000)), FileError);
}

TEST_CASE("BitBully's formats read back what was written", "[book]") {
  for (const BitBullyKind& kind : {kBitBully8, kBitBully12, kBitBully12Distances}) {
    std::vector<Level> levels =
        walk({played(kind.ply == 8 ? "4444443" : "44444433333"), kind.ply}, {});
    Level& level = levels.back();
    // Any scores that the stones allow will do to test a format.
    for (std::size_t index = 0; index < level.size(); ++index)
      level.set_score(index, static_cast<int>(index % 3) * 4 - 4);
    const auto book = book_from(encode_bitbully_book(kind, level));
    CHECK(book->info().format == kind.name);
    for (std::size_t index = 0; index < level.size(); ++index) {
      const int score = level.score(index).value();
      CHECK(stored_score(*book, level.position(index).mirrored()) ==
            (kind.weak ? outcome_of(score) : score));
    }
  }
  CHECK_THROWS_AS(book_from(std::string(kBitBully8.records * 3, '\0')), FileError);
}

}  // namespace
}  // namespace fourfold::core
