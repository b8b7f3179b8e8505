#include <map>
#include <set>

#include "books/book/solved_book.hpp"
#include "checking/verify/check_book.hpp"
#include "checking/verify/cross_check.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

const Coverage kCoverage{Position(Board(5, 4)), 5};

/// The failures of each check that found any.
std::map<std::string, std::uint64_t> failures(const std::vector<Level>& levels,
                                              std::optional<std::size_t> memory_for_proof = {}) {
  std::map<std::string, std::uint64_t> failed;
  Solver solver({.board = kCoverage.board()});
  check_book(*book_of(kCoverage, levels), solver,
             {.sample = UINT64_MAX,
              .memory_for_proof = memory_for_proof,
              .on_fault = [](const Verdict&) {},
              .on_result =
                  [&](const Summary& check) {
                    if (check.failed > 0) failed[check.name] = check.failed;
                  }});
  return failed;
}

TEST_CASE("any one opinion that differs is a disagreement", "[verify]") {
  CHECK(Opinions{3, 3, 3, KnownScore{3}}.agree());
  CHECK(Opinions{3, 3, 3, KnownScore{1, true}}.agree());
  CHECK(Opinions{3, std::nullopt, 3}.agree());
  CHECK(!Opinions{3, std::nullopt, 3, std::nullopt, "a pairing does not hold"}.agree());
  CHECK(!Opinions{2, 3, 3}.agree());
  CHECK(!Opinions{3, 2, 3}.agree());
  CHECK(!Opinions{3, 3, 2}.agree());
  CHECK(!Opinions{3, 3, 3, KnownScore{1}}.agree());
  CHECK(!Opinions{3, 3, 3, KnownScore{0, true}}.agree());
}

TEST_CASE("a wrong score under valid checksums is caught", "[verify]") {
  std::vector<Level> levels = solved_levels(kCoverage);
  CHECK(failures(levels).empty());
  CHECK(failures(levels, kMiB).empty());

  SECTION("inside the book, by its children") {
    levels[2].set_score(3, *levels[2].score(3) + 1);
    CHECK(failures(levels).at("consistency") >= 1);
  }
  SECTION("at the deepest ply, by the sample, even where no parent shows it") {
    // The worst move of all, made worse, is nobody's best.
    Level& leaves = levels.back();
    std::size_t worst = 0;
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
      if (leaves.score(leaf) > leaves.score(worst)) worst = leaf;
    }
    leaves.set_score(worst, *leaves.score(worst) + 1);
    CHECK(failures(levels) == std::map<std::string, std::uint64_t>{{"sample", 1}});
    CHECK(failures(levels, kMiB) == failures(levels));
  }
}

TEST_CASE("a book is judged alike in any memory and on any threads", "[verify]") {
  const Coverage coverage{Position(Board(6, 5)), 9};
  std::vector<Level> levels = walk(coverage, {});
  Level& leaves = levels.back();
  for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf)
    leaves.set_score(leaf, static_cast<int>(leaf % 7));
  back_up(levels, false, {});
  for (std::size_t leaf = 0; leaf < leaves.size(); leaf += 99) leaves.set_score(leaf, -5);
  const auto book = book_of(coverage, levels);
  const auto judge = [&](std::size_t memory, int threads) {
    std::multiset<std::string> said;
    Solver solver({.board = coverage.board(), .threads = threads});
    check_book(
        *book, solver,
        {.sample = 60,
         .resources = {threads},
         .memory_for_positions = memory,
         .on_fault = [&](const Verdict& fault) { said.insert(fault.position + fault.message); },
         .on_result =
             [&](const Summary& check) {
               said.insert(std::to_string(check.passed) + check.remark);
             }});
    return said;
  };
  const PlyKeys keys(coverage, coverage.ply - 1);
  REQUIRE(keys.segments(keys.everything()).size() > 1);
  const auto at_once = judge(kGiB, 1);
  CHECK(at_once.size() > 1000);
  CHECK((judge(0, 2) == at_once));
}

TEST_CASE("a search that is wrong cannot certify a book that is wrong in the same way",
          "[verify]") {
  std::vector<Level> levels = solved_levels(kCoverage);
  for (std::size_t leaf = 0; leaf < levels.back().size(); ++leaf) levels.back().set_score(leaf, 0);
  const auto book = book_of(kCoverage, levels);
  Solver misled({.board = kCoverage.board(), .book = book.get()});
  const auto wrong_in_sample = [&](std::optional<std::size_t> memory_for_proof) {
    Summary last;
    check_book(*book, misled,
               {.sample = 100,
                .memory_for_proof = memory_for_proof,
                .on_fault = [](const Verdict&) {},
                .on_result = [&](const Summary& check) { last = check; }});
    CHECK(last.is_independent == memory_for_proof.has_value());
    return last.failed;
  };
  CHECK(wrong_in_sample(std::nullopt) == 0);
  CHECK(wrong_in_sample(kMiB) > 0);
}

}  // namespace
}  // namespace fourfold::core
