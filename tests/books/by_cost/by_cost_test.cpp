#include <set>

#include "books/book/entries.hpp"
#include "books/book/solved_book.hpp"
#include "books/by_cost/by_cost.hpp"
#include "checking/verify/check_book.hpp"
#include "game/play/choose_move.hpp"
#include "plumbing/system/disk.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

std::string make(const CostPlan& plan, const std::string& path, int threads = 1,
                 const Observer& observer = ignore_progress) {
  Solver solver({.board = plan.coverage.board(), .threads = threads});
  generate_by_cost(plan,
                   {.job = {plan.coverage},
                    .output = path,
                    .resources = {.threads = threads, .observer = observer}},
                   solver);
  return read_file(path);
}

std::uint64_t faults_in(const Book& book) {
  Solver solver({.board = book.board()});
  std::uint64_t faults = 0;
  check_book(book, solver,
             {.sample = UINT64_MAX,
              .on_fault = [&](const Verdict&) { ++faults; },
              .on_result = [](const Summary&) {}});
  return faults;
}

TEST_CASE("a player who follows its book keeps the value, and no move is costly", "[by_cost]") {
  const auto [board, weak, side] = GENERATE(
      std::tuple(Board(5, 5), true, Sides::kFirst), std::tuple(Board(6, 4), true, Sides::kSecond),
      std::tuple(Board(6, 4), true, Sides::kFirst), std::tuple(Board(6, 4), false, Sides::kSecond),
      std::tuple(Board(9, 4, 3), false, Sides::kSecond));
  const std::uint64_t cost = board.has_usual_lines() ? 400 : 10;
  const ScratchFolder folder;
  const auto book =
      book_from(make({{Position(board), board.cells(), weak}, cost, side}, folder / "book"));
  CHECK(faults_in(*book) == 0);

  Solver judge({.board = board});
  std::vector open{Position(board)};
  std::set<Bits> seen;
  int stored = 0;
  while (!open.empty()) {
    const Position position = open.back();
    open.pop_back();
    if (position.is_over() || !seen.insert(position.key()).second) continue;
    if (!is_to_move(side, position.stones())) {
      for (const int reply : position.legal_moves()) open.push_back(position.after(reply));
      continue;
    }
    Solver fresh({.board = board, .book = book.get()});
    const Choice choice = choose_move(fresh, position, {.weak = weak});
    const Position next = position.after(choice.column);
    REQUIRE(choice.basis == Basis::kProven);
    REQUIRE(-judge.score(next, {.weak = weak}) == judge.score(position, {.weak = weak}));
    // A mirror image, which was not tried, is searched in another order.
    REQUIRE(choice.nodes <= 5 * cost);
    if (!book->stored_move(position)) continue;
    ++stored;
    open.push_back(next);
  }
  CHECK(stored > 1);
}

TEST_CASE("a book by cost for all positions leaves few costly, and is small", "[by_cost]") {
  constexpr std::uint64_t kCost = 300;
  const Coverage coverage{Position(Board(5, 5)), 5, GENERATE(false, true)};
  const ScratchFolder folder;
  const auto book = book_from(make({coverage, kCost}, folder / "book"));
  CHECK(faults_in(*book) == 0);
  CHECK(!std::filesystem::exists(folder / "book.scores"));

  std::array<int, 2> costly{};
  std::size_t all = 0;
  for (const Level& level : walk(coverage, {})) {
    for (std::size_t index = 0; index < level.size(); ++index, ++all) {
      for (const int uses_book : {0, 1}) {
        Solver fresh({.board = coverage.board(), .book = uses_book != 0 ? book.get() : nullptr});
        Budget budget{.nodes = 2 * kCost};
        const Bounds known = fresh.solve(level.position(index), {.weak = coverage.weak}, budget);
        costly[uses_book] += known.is_settled(coverage.weak) ? 0 : 1;
      }
    }
  }
  CHECK(costly[0] > 20);
  CHECK(costly[1] == 0);
  std::size_t kept = 0;
  for (const SectionHeader& section : book->info().sections) kept += section.entries;
  CHECK(kept < all);
}

TEST_CASE("a book by cost is the same whatever the threads and interruptions", "[by_cost]") {
  const CostPlan plan = GENERATE(CostPlan{{Position(Board(5, 5)), 25, true}, 300, Sides::kBoth},
                                 CostPlan{{Position(Board(5, 4)), 5}, 200});
  const ScratchFolder folder;
  const std::string expected = make(plan, folder / "plain");
  struct Interrupted {};
  int interruptions = 0;
  for (int patience = 2;; patience *= 2, ++interruptions) {
    try {
      const auto interrupt = [left = patience](const Progress&) mutable {
        if (--left == 0) throw Interrupted{};
      };
      const std::string bytes = make(plan, folder / "book", 3, interrupt);
      CHECK(bytes == expected);
      break;
    } catch (const Interrupted&) {
    }
  }
  CHECK(interruptions > 1);
  CHECK(!std::filesystem::exists(folder / "book.journal"));
}

TEST_CASE("the golden journal of a book by cost is taken up, by its own job alone", "[by_cost]") {
  CostPlan plan{{Position(Board(5, 5)), 25, true}, 300, Sides::kBoth};
  const ScratchFolder folder;
  write_file(folder / "book.journal", read_file(golden("v1-cost.journal")));
  ++plan.cost;
  CHECK_MENTIONS(complaint<InputError>([&] { make(plan, folder / "book"); }), "another job");
  --plan.cost;
  const auto book = book_from(make(plan, folder / "book"));
  CHECK(book->stored_move(Position(Board(5, 5))));
  CHECK(faults_in(*book) == 0);
}

TEST_CASE("a finished book by cost removes a journal that is left, if its own", "[by_cost]") {
  const bool is_own = GENERATE(true, false);
  const CostPlan plan{{Position(Board(5, 5)), 25, true}, is_own ? 300U : 301U, Sides::kBoth};
  const ScratchFolder folder;
  make(plan, folder / "book");
  write_file(folder / "book.journal", read_file(golden("v1-cost.journal")));
  write_file(folder / "book.partial", read_file(folder / "book"));
  make(plan, folder / "book");
  CHECK(std::filesystem::exists(folder / "book.journal") == !is_own);
  CHECK(!std::filesystem::exists(folder / "book.partial"));
}

TEST_CASE("a finished book by cost removes scores that are left, if its own", "[by_cost]") {
  const CostPlan plan{{Position(Board(5, 4)), 6}, 100};
  const ScratchFolder folder;
  const std::string scores = folder / "book.scores";
  const auto stays = [&](const std::string& bytes, const std::vector<const Book*>& reuse = {}) {
    write_file(scores, bytes);
    Solver solver({.board = plan.coverage.board()});
    const Generation again{.job = {plan.coverage}, .output = folder / "book", .reuse = reuse};
    CHECK(generate_by_cost(plan, again, solver).was_finished);
    return std::filesystem::exists(scores);
  };
  make(plan, folder / "book");
  const std::string own = read_file(golden("v1.book"));
  const Coverage other = plan.coverage.up_to(3);
  CHECK(stays(encode_book(other, solved_levels(other), Origin::kSolved, {})));
  CHECK(stays(own.substr(0, own.size() - 1)));
  CHECK(stays(own, {book_from(own).get()}));
  CHECK(!stays(own));
}

TEST_CASE("a wrong score or move in a book by cost is found", "[by_cost]") {
  const Position start(Board(6, 4));
  const auto faults_with = [&](int score, int column, int reply) {
    CostBookWriter writer({{start, 24, true}, 1, Sides::kSecond});
    writer.set(1, {{start.after(2), score, column}});
    writer.set(2, {{start.after(2).after(column), reply}});
    return faults_in(*book_from(writer.bytes()));
  };
  Solver solver({.board = start.board()});
  const auto score_after = [&](int column) {
    return solver.score(start.after(2).after(column), {.weak = true});
  };
  int kept = 0;
  for (const int column : start.legal_moves()) {
    const bool keeps = score_after(column) == -1;
    kept += keeps ? 1 : 0;
    CHECK((faults_with(1, column, -1) == 0) == keeps);
    CHECK((faults_with(1, column, score_after(column)) == 0) == keeps);
    CHECK(faults_with(0, column, 0) > 0);
  }
  CHECK((kept > 0 && kept < 6));
}

}  // namespace
}  // namespace fourfold::core
