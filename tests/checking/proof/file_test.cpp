#include "checking/proof/format.hpp"
#include "checking/proof/rules.hpp"
#include "checking/verify/prover.hpp"
#include "game/connect4/sampler.hpp"
#include "plumbing/base/compression.hpp"
#include "plumbing/base/random.hpp"
#include "reference_solver.hpp"
#include "testing.hpp"

namespace fourfold::core::proof {
namespace {

std::string file_for(Solver& solver, const Moves& moves, const ProofOptions& options = {}) {
  std::string bytes;
  const Judgement made = prove(solver, Position(solver.options().board, moves), moves, options,
                               [&](std::string_view more) { bytes += more; });
  REQUIRE(!made.refutation);
  return bytes;
}

/// A proof as the numbers that its file holds.
struct Unpacked {
  Claim claim;
  BySide<std::vector<unsigned>> choices;

  explicit Unpacked(const std::string& bytes) : claim(decode_proof(bytes).claim) {
    const Proof proof = decode_proof(bytes);
    for (const Side side : {Side::kMover, Side::kWaiter}) {
      ChoiceReader reader(proof, side);
      for (int choice = reader.next(); choice >= 0; choice = reader.next())
        choices[side].push_back(choice);
    }
  }

  [[nodiscard]] std::string packed() const {
    std::string bytes;
    ProofWriter writer(claim, [&](std::string_view more) { bytes += more; });
    for (const Side side : {Side::kMover, Side::kWaiter}) {
      for (const unsigned choice : choices[side]) writer.add(side, choice);
    }
    writer.finish();
    return bytes;
  }

  /// Empty if the proof holds.
  [[nodiscard]] std::string refutation() const {
    const auto refutation = check_file(packed(), kMiB).refutation;
    return refutation ? refutation->what() : "";
  }
};

TEST_CASE("a file holds for the true score and for no other, on boards of each size and length",
          "[proof]") {
  for (const Board board :
       {Board(4, 4), Board(7, 6), Board(7, 7), Board(4, 15), Board(14, 4), Board(8, 9),
        Board(4, 4, 5), Board(7, 6, 5), Board(9, 7, 5), Board(7, 7, 6), Board(10, 8, 6)}) {
    Solver solver({.board = board});
    Sampler sampler(board, {std::max(board.cells() - 20, 0), board.cells() - 10}, 5, true);
    for (int round = 0; round < 12; ++round) {
      const Moves moves = sampler.next().value();
      INFO(board.name() << ' ' << format_moves(moves, board));
      const bool weak = round % 3 == 0;
      Unpacked proof(file_for(solver, moves, {.weak = weak}));
      const int score = proof.claim.score;
      for (int claimed = weak ? -1 : score - 2; claimed <= (weak ? 1 : score + 2); ++claimed) {
        proof.claim.score = claimed;
        CHECK(proof.refutation().empty() == (claimed == score));
      }
    }
  }
}

TEST_CASE("the empty board of three in a row is proven, with the most lines that there are",
          "[proof]") {
  for (const Board board : {Board(4, 4, 3), Board(5, 5, 3), Board(7, 6, 3), Board(8, 15, 3)}) {
    INFO(board.name());
    Solver solver({.board = board});
    Unpacked proof(file_for(solver, {}));
    CHECK(proof.claim.score > 0);
    CHECK(proof.refutation().empty());
    proof.claim.variant.line_length = 4;
    CHECK(!proof.refutation().empty());
  }
  for (int width = Board::kMinSide; width <= Board::kMaxWidth; ++width) {
    const int height = Board::kMaxBits / width - 1;
    with_grid({width, height, 3}, [&]<class Set>(const Grid<Set>& grid) {
      CHECK(std::ssize(lines_of(grid)) + width * height <= Set::kCapacity);
    });
  }
}

TEST_CASE("no change to the choices proves a score that the reference solver denies", "[proof]") {
  const Board board(4, 5);
  Solver solver({.board = board});
  ReferenceSolver reference(board);
  Sampler sampler(board, {8, 13}, 2);
  Random random(1);
  int refuted = 0;
  for (int round = 0; round < 20; ++round) {
    const Unpacked original(file_for(solver, sampler.next().value()));
    REQUIRE(original.claim.score == reference.score(original.claim.columns()));
    for (int change = 0; change < 40; ++change) {
      Unpacked proof = original;
      auto& choices = proof.choices[change % 2 == 0 ? Side::kMover : Side::kWaiter];
      if (choices.empty()) continue;
      unsigned& choice = choices[random.below(choices.size())];
      choice = choice < kFirstStepCode ? (choice + 1) % 4 : kFirstStepCode + random.below(15);
      refuted += proof.refutation().empty() ? 0 : 1;
      proof.claim.score += change % 2 == 0 ? 1 : -1;
      CHECK(!proof.refutation().empty());
    }
  }
  CHECK(refuted > 300);
}

TEST_CASE("a file that is altered under a valid checksum is refuted", "[proof]") {
  Solver solver({});
  Moves moves;
  play_moves("4132535415721456", Board(), false, &moves);
  Unpacked proof(file_for(solver, moves));
  REQUIRE(proof.refutation().empty());
  SECTION("cut short") {
    proof.choices.of_mover.resize(1);
    CHECK_MENTIONS(proof.refutation(), "the strategy has no");
  }
  SECTION("made longer") {
    proof.choices.of_waiter.push_back(0);
    CHECK_MENTIONS(proof.refutation(), "left over");
  }
  SECTION("with a column that the board lacks") {
    proof.choices.of_mover[0] = 7;
    CHECK_MENTIONS(proof.refutation(), "no legal move");
  }
  SECTION("for a position whose mover has won") {
    proof.claim.stones = stones_of_game({0, 1, 0, 1, 0, 1, 0, 2});
    CHECK_MENTIONS(proof.refutation(), "has a line already");
  }
  SECTION("for a finished game") {
    proof = Unpacked(file_for(solver, {0, 1, 0, 1, 0, 1, 0}));
    CHECK(proof.claim.score == -18);
    CHECK(proof.refutation().empty());
    ++proof.claim.score;
    CHECK_MENTIONS(proof.refutation(), "another score");
  }
}

TEST_CASE("a proof that is made in little memory can be checked in it", "[proof]") {
  Solver solver({.board = Board(5, 4)});
  const std::size_t memory = 16 * kKiB;
  CHECK_THROWS_AS(check_file(file_for(solver, {}), memory), MemoryError);
  CHECK(!check_file(file_for(solver, {}, {.memory = memory / 2}), memory).refutation);
}

TEST_CASE("a block may not unpack to more than its share", "[proof]") {
  Solver solver({.board = Board(4, 4)});
  Unpacked proof(file_for(solver, {}));
  proof.choices.of_mover.assign(20'000, 0);
  CHECK(Unpacked(proof.packed()).choices.of_mover == proof.choices.of_mover);

  const std::string bomb = compress(std::string(20'000, '\0'), 1);
  const Proof with_bomb{.version = 3, .blocks = {{bomb}}};
  CHECK_THROWS_AS(ChoiceReader(with_bomb, Side::kMover).next(), FormatError);
}

TEST_CASE("the released proofs hold, and any damage to them is seen", "[proof]") {
  for (const auto& [name, score] : {std::pair{"v1.proof", -1}, {"v2.proof", 0}, {"v3.proof", 0}}) {
    const std::string bytes = read_file(golden(name));
    const Judgement judgement = check_file(bytes, kMiB);
    CHECK(judgement.claim.score == score);
    CHECK(!judgement.refutation);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      std::string flipped = bytes;
      flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
      CHECK_THROWS_AS(check_file(flipped, kMiB), FormatError);
      CHECK_THROWS_AS(check_file(bytes.substr(0, at), kMiB), FormatError);
    }
  }
}

TEST_CASE("the released proofs have each kind of step that their version has", "[proof]") {
  const int version = GENERATE(2, 3);
  const Unpacked proof(read_file(golden(version == 2 ? "v2.proof" : "v3.proof")));
  for (unsigned kind = 0; kind < (version == 2 ? 5 : kStepKinds); ++kind) {
    CHECK(
        std::any_of(proof.choices.of_mover.begin(), proof.choices.of_mover.end(), [&](int choice) {
          return decode_step(choice, version).kind == static_cast<Step::Kind>(kind);
        }));
  }
}

}  // namespace
}  // namespace fourfold::core::proof
