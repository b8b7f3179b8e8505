#include <map>

#include "books/book/choose_strategy.hpp"
#include "books/book/solved_book.hpp"
#include "checking/verify/check_book.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

using Faults = std::map<std::string, std::uint64_t>;

Faults faults_of(const Strategy& strategy) {
  Faults faults;
  Solver solver({.board = strategy.coverage().board()});
  check_strategy(strategy, solver,
                 {.on_fault = [&](const Verdict& fault) { ++faults[fault.source]; },
                  .on_result = [](const Summary&) {}});
  return faults;
}

TEST_CASE("a strategy that lacks a move or gives value away is caught", "[verify]") {
  for (const bool weak : {false, true}) {
    const Coverage coverage{Position(Board(5, 4)), 6, weak};
    const Strategy right =
        choose_strategy(*book_of(coverage, solved_levels(coverage)), Sides::kBoth, {});
    CHECK(faults_of(right).empty());

    const std::vector<Position> positions = right.positions();
    Strategy lacking(coverage, Sides::kBoth);
    for (std::size_t index = 0; index + 1 < positions.size(); ++index)
      lacking.set_move(positions[index], right.move(positions[index]).value());
    CHECK(faults_of(lacking) == Faults{{"replies", 1}});

    // An outer column loses the first move's draw, and leads where the strategy has no answers.
    Strategy wrong = right;
    wrong.set_move(positions[0], 0);
    CHECK(faults_of(wrong)["value"] == 1);
  }
}

}  // namespace
}  // namespace fourfold::core
