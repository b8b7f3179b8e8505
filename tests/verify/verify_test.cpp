#include <map>

#include "book/solved_book.hpp"
#include "testing.hpp"
#include "verify/check_book.hpp"
#include "verify/cross_check.hpp"

namespace fourfold {
namespace {

const Coverage kCoverage{Position(Board(5, 4)), 5};

/// The failures of each check that found any.
std::map<std::string, std::uint64_t> failures(const std::vector<Level>& levels) {
  std::map<std::string, std::uint64_t> failed;
  Solver solver({.board = kCoverage.board()});
  check_book(*book_of(kCoverage, levels), solver,
             {.sample = UINT64_MAX,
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
  }
}

}  // namespace
}  // namespace fourfold
