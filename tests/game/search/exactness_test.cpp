#include <set>

#include "game/notation/boards.hpp"
#include "game/search/quiet_game.hpp"
#include "game/search/solver.hpp"
#include "reference_solver.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

void for_each_game(Moves& moves, const Position& position, std::set<Bits>& seen,
                   const std::function<void(const Position&)>& visit) {
  if (!seen.insert(position.key()).second) return;
  visit(position);
  for (const int column : position.legal_moves()) {
    moves.push_back(column);
    for_each_game(moves, position.after(column), seen, visit);
    moves.pop_back();
  }
}

/// Checks every position that follows from some moves, and returns their number. They share most of
/// their stones, which is where one position's proof gets used for another.
std::size_t check_all_after(Board board, Moves moves, const std::vector<Solver*>& solvers) {
  ReferenceSolver reference(board);
  std::set<Bits> seen;
  for_each_game(moves, Position(board, moves), seen, [&](const Position& position) {
    const int expected = reference.score(moves);
    for (Solver* solver : solvers) {
      if (solver->score(position) == expected) continue;
      FAIL(board.name() << " " << format_moves(moves, board) << " should score " << expected);
    }
  });
  return seen.size();
}

TEST_CASE("every position of 4x4 scores as the reference solver says", "[search][slow]") {
  const Board board(4, 4);
  Solver usual({.board = board});
  Solver smallest({.board = board, .memory = 0});
  CHECK(check_all_after(board, {}, {&usual, &smallest}) == 161029);
}

TEST_CASE("every position of small boards has its score at other lengths too", "[search][slow]") {
  Solver three({.board = Board(4, 4, 3)});
  CHECK(check_all_after(three.options().board, {}, {&three}) > 40'000);
  for (const Board board : {Board(4, 5, 5), Board(5, 4, 5), Board(6, 4, 6), Board(4, 4, 5)}) {
    Solver solver({.board = board});
    CHECK(check_all_after(board, quiet_game(board, board.cells() - 13, 1), {&solver}) > 1000);
  }
}

TEST_CASE("late positions of other lengths score as the reference solver says", "[search]") {
  std::set<std::pair<int, int>> outcomes;  // With the length.
  for (const Board board : kBoardsOfOtherLengths) {
    ReferenceSolver reference(board);
    for (const InstructionSet set : supported_instruction_sets()) {
      Solver solver({.board = board, .memory = kMiB, .instruction_set = set});
      for (int seed = 0; seed < 40; ++seed) {
        const Moves moves = quiet_game(board, board.cells() - 5 - seed % 7, seed);
        INFO(board.name() << " " << format_moves(moves, board));
        REQUIRE(solver.score(Position(board, moves)) == reference.score(moves));
        outcomes.emplace(outcome_of(reference.score(moves)), board.line_length());
      }
    }
  }
  CHECK(outcomes.size() == 9);
}

TEST_CASE("late positions of many sizes score as the reference solver says", "[search]") {
  for (const auto& [width, height] : {std::pair{4, 5},
                                      {5, 4},
                                      {5, 5},
                                      {6, 4},
                                      {6, 5},
                                      {7, 6},
                                      {6, 7},
                                      {7, 7},
                                      {8, 7},
                                      {4, 15},
                                      {12, 4},
                                      {9, 5},
                                      {9, 7},
                                      {10, 6},
                                      {13, 4},
                                      {11, 9},
                                      {4, 31},
                                      {25, 4},
                                      {16, 7}}) {
    const Board board(width, height);
    ReferenceSolver reference(board);
    std::vector<std::unique_ptr<Solver>> solvers;
    for (const InstructionSet set : supported_instruction_sets()) {
      for (const std::size_t memory : {std::size_t{0}, kMiB}) {
        solvers.push_back(std::make_unique<Solver>(
            SolverOptions{.board = board, .memory = memory, .instruction_set = set}));
      }
    }
    int searched = 0;
    for (int count = 0; count < 40; ++count) {
      const Moves moves = quiet_game(board, board.cells() - 5 - count % 8, count);
      const Position position(board, moves);
      INFO(board.name() << " " << format_moves(moves, board));
      const int expected = reference.score(moves);
      if (!immediate_score(position)) ++searched;
      for (const auto& solver : solvers) {
        REQUIRE(solver->score(position,
                              {.driver = count % 2 == 0 ? Driver::kMtdf : Driver::kNullWindow}) ==
                expected);
        REQUIRE(solver->score(position, {.weak = true}) == outcome_of(expected));
      }
    }
    CHECK(searched == 40);
  }
}

Shortcuts only(bool Shortcuts::*shortcut) {
  Shortcuts shortcuts = Shortcuts::none();
  shortcuts.*shortcut = true;
  return shortcuts;
}

TEST_CASE("each shortcut alone agrees with the reference solver, and is used", "[search][slow]") {
  const auto [name, shortcuts] = GENERATE(
      std::pair{"follow-up", only(&Shortcuts::follow_up)},
      std::pair{"lemmas", only(&Shortcuts::lemmas)},
      std::pair{"mirror keys", only(&Shortcuts::mirror_keys)},
      std::pair{"delay", only(&Shortcuts::delay)},
      std::pair{"frozen columns", only(&Shortcuts::frozen_columns)}, std::pair{"all", Shortcuts{}});
  const std::string shortcut = name;
  INFO(shortcut);
  for (const Board board :
       {Board(5, 4), Board(6, 4), Board(5, 5), Board(6, 5), Board(7, 6), Board(10, 6)}) {
    Solver solver({.board = board, .shortcuts = shortcuts});
    for (int seed = 0; seed < 3; ++seed)
      CHECK(check_all_after(board, quiet_game(board, board.cells() - 13, seed), {&solver}) > 1);
  }
  Solver with({.board = Board(5, 4), .shortcuts = shortcuts});
  Solver without({.board = Board(5, 4), .shortcuts = Shortcuts::none()});
  CHECK(with.score(Position(Board(5, 4))) == without.score(Position(Board(5, 4))));
  CHECK(with.stats().nodes != without.stats().nodes);
}

TEST_CASE("the transposition table agrees with the reference solver", "[search]") {
  for (const Board board : {Board(5, 4), Board(5, 5), Board(7, 6), Board(9, 5), Board(10, 6)}) {
    Solver near({.board = board, .table_horizon = 0});
    Solver cramped({.board = board, .memory = 0, .table_horizon = 4});
    for (int seed = 0; seed < 2; ++seed)
      CHECK(check_all_after(board, quiet_game(board, board.cells() - 14, seed), {&near, &cramped}) >
            1);
  }
}

TEST_CASE("the shortcuts change no score of deeper searches", "[search][slow]") {
  for (const Board board : {Board(6, 4), Board(7, 4), Board(5, 5), Board(6, 5), Board(5, 6),
                            Board(7, 6), Board(6, 7), Board(8, 6), Board(9, 5), Board(10, 6)}) {
    Solver usual({.board = board});
    Solver plain({.board = board, .shortcuts = Shortcuts::none()});
    for (int seed = 0; seed < 8; ++seed) {
      const Position root(board, quiet_game(board, board.cells() - 23, seed));
      for (const int first : root.legal_moves()) {
        for (const int second : root.after(first).legal_moves()) {
          const Position position = root.after(first).after(second);
          INFO(board.name() << " " << format_flat(position));
          REQUIRE(usual.score(position) == plain.score(position));
        }
      }
    }
  }
}

TEST_CASE("no shortcut changes a score at other lengths, and each is used", "[search][slow]") {
  const int length = GENERATE(3, 5, 6);
  const std::array tried{
      Shortcuts::none(),       only(&Shortcuts::follow_up),      only(&Shortcuts::lemmas),
      only(&Shortcuts::delay), only(&Shortcuts::frozen_columns), Shortcuts{}};
  std::array<std::uint64_t, tried.size()> nodes{};
  for (const Board board : kBoardsOfOtherLengths) {
    if (board.line_length() != length) continue;
    std::vector<int> plain_scores;
    for (std::size_t index = 0; index < tried.size(); ++index) {
      Solver solver({.board = board, .memory = kMiB, .shortcuts = tried[index]});
      std::vector<int> scores;
      for (int seed = 0; seed < 4; ++seed) {
        const Position root(board, quiet_game(board, board.cells() - 16 - seed, seed));
        for (const int column : root.legal_moves())
          scores.push_back(solver.score(root.after(column)));
      }
      if (index == 0) plain_scores = scores;
      INFO(board.name() << ", shortcuts " << index);
      CHECK(scores == plain_scores);
      nodes[index] += solver.stats().nodes;
    }
  }
  CHECK(std::ranges::count(nodes, nodes[0]) == 1);
}

TEST_CASE("threads that share one position get its score", "[search]") {
  for (const Board board : {Board(6, 4), Board(7, 4), Board(6, 5), Board(5, 6)}) {
    for (const std::size_t memory : {64 * kKiB, 64 * kMiB}) {
      Solver solver({.board = board, .threads = 4, .memory = memory});
      int score = 99;
      for_each_job(solver, "", 1, ignore_progress,
                   [&](std::size_t /*job*/, const ThreadContext& context) {
                     score = solver.score(Position(board), {}, context);
                   });
      // From John Tromp's table of empty boards.
      CHECK(score == (board == Board(6, 4) ? -1 : 0));
    }
  }
}

// With no table horizon every node is shared, so threads overtake each other all the time.
TEST_CASE("threads that evict and overtake get the scores of a search without shortcuts",
          "[search]") {
  for (const Board board : {Board(6, 4), Board(5, 5), Board(9, 5)}) {
    Solver plain({.board = board, .shortcuts = Shortcuts::none()});
    Solver solver({.board = board, .threads = 4, .memory = 8 * kKiB, .table_horizon = 0});
    for (int seed = 0; seed < 6; ++seed) {
      const Moves moves = quiet_game(board, board.cells() - 23, seed);
      int score = 99;
      for_each_job(solver, "", 1, ignore_progress, [&](std::size_t, const ThreadContext& context) {
        score = solver.score(Position(board, moves), {}, context);
      });
      CHECK(score == plain.score(Position(board, moves)));
    }
  }
}

TEST_CASE("threads that make the lemma store grow get the scores of one that cannot", "[search]") {
  const Board board(6, 6);
  Solver growing({.board = board, .threads = 3, .nodes_of_long_search = 1000});
  const std::size_t bytes_at_first = growing.lemmas().bytes_in_use();
  Solver small({.board = board, .memory = kMiB});
  const Position root(board, {2, 2});
  std::vector<int> scores(board.width());
  for_each_job(growing, "", scores.size(), ignore_progress,
               [&](std::size_t job, const auto& context) {
                 scores[job] = growing.score(root.after(static_cast<int>(job)), {}, context);
               });
  CHECK(growing.lemmas().bytes_in_use() > bytes_at_first);
  for (const int column : root.legal_moves())
    CHECK(scores[column] == small.score(root.after(column)));
}

TEST_CASE("short searches keep their lemmas in the cache, however many they are", "[search]") {
  const Board board(6, 6);
  Solver solver({.board = board});
  const std::size_t bytes_at_first = solver.lemmas().bytes_in_use();
  for (int column = 0; column < board.width(); ++column)
    solver.score(Position(board, {2, 2, column}));
  REQUIRE(solver.stats().nodes > bytes_at_first / 8);
  CHECK(solver.lemmas().bytes_in_use() == bytes_at_first);
}

TEST_CASE("threads that each solve two positions at a time get the scores of a plain search",
          "[search]") {
  for (const Board board : {Board(7, 6), Board(5, 5), Board(10, 6)}) {
    Solver plain({.board = board, .shortcuts = Shortcuts::none()});
    Solver solver({.board = board, .threads = 3, .table_horizon = 8});
    // Fewer jobs than threads, so that one helps.
    std::array<std::vector<Assignment>, 2> jobs;
    for (int seed = 0; seed < 8; ++seed) {
      const Position root(board, quiet_game(board, board.cells() - 22, seed));
      for (const int column : root.legal_moves()) jobs[seed % 2].push_back({root.after(column)});
    }
    std::atomic<std::size_t> told = 0;
    for_each_job(solver, "", jobs.size(), ignore_progress,
                 [&](std::size_t job, const ThreadContext& context) {
                   solver.solve_all(
                       jobs[job], [&](std::size_t) { ++told; }, context);
                 });
    CHECK(told == jobs[0].size() + jobs[1].size());
    for (const auto& job : jobs) {
      for (const Assignment& assignment : job)
        CHECK(assignment.answer == Bounds::exactly(plain.score(assignment.position)));
    }
  }
}

}  // namespace
}  // namespace fourfold::core
