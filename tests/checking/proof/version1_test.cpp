#include "checking/proof/version1_writer.hpp"
#include "game/connect4/sampler.hpp"
#include "reference_solver.hpp"
#include "testing.hpp"

namespace fourfold::core::proof::version1 {
namespace {

Proof proof_of(std::string_view text, Board board = {}) {
  Moves moves;
  play_moves(text, board, false, &moves);
  Solver solver({.board = board});
  return prove(solver, moves);
}

std::string refutation_of(const Proof& proof) {
  const auto refutation = check_file(encode_proof(proof), 0).refutation;
  return refutation ? refutation->what() : "";
}

bool holds(const Proof& proof) { return refutation_of(proof).empty(); }

/// Whether any strategy at all gets the side its share, found by trying every sequence of choices.
bool has_strategy(const Proof& claim, Side side, Strategy start = {}) {
  struct OutOfChoices {};
  try {
    std::size_t next = 0;
    play_strategy(claim, side, [&](const Moves& /*game*/) {
      if (next == start.size()) throw OutOfChoices{};
      return start[next++];
    });
    return true;
  } catch (const Refutation&) {
    return false;
  } catch (const OutOfChoices&) {
    start += '\0';
  }
  for (; start.back() < claim.width; ++start.back()) {
    if (has_strategy(claim, side, start)) return true;
  }
  return false;
}

TEST_CASE("proofs hold for the true score and for no other", "[version 1]") {
  for (const Board board : {Board(4, 4), Board(5, 5), Board(7, 6), Board(4, 15), Board(12, 4)}) {
    Solver solver({.board = board});
    Sampler sampler(board, {std::max(board.cells() - 20, 0), board.cells() - 10}, 5, true);
    for (int round = 0; round < 20; ++round) {
      const Moves moves = sampler.next().value();
      INFO(board.name() << ' ' << format_moves(moves, board));
      Proof proof = prove(solver, moves);
      const int score = proof.score;
      for (proof.score = score - 2; proof.score <= score + 2; ++proof.score)
        CHECK(holds(proof) == (proof.score == score));
    }
  }
}

TEST_CASE("no strategy whatever proves more than the reference solver finds", "[version 1]") {
  for (const Board board : {Board(4, 4), Board(5, 5)}) {
    ReferenceSolver reference(board);
    Sampler sampler(board, {board.cells() - 6, board.cells() - 1}, 2, true);
    for (int round = 0; round < 60; ++round) {
      Proof claim{board.width(), board.height(), sampler.next().value()};
      const int score = reference.score(claim.moves);
      INFO(board.name() << ' ' << format_moves(claim.moves, board));
      for (claim.score = -4; claim.score <= 4; ++claim.score) {
        CHECK(has_strategy(claim, Side::kMover) == (claim.score <= score));
        CHECK(has_strategy(claim, Side::kWaiter) == (claim.score >= score));
      }
    }
  }
}

TEST_CASE("a finished game needs no strategy", "[version 1]") {
  Proof proof = proof_of("1212121");
  CHECK(proof.score == -18);
  CHECK((proof.of_mover + proof.of_waiter).empty());
  CHECK(holds(proof));
  proof.score = -17;
  CHECK(!holds(proof));
}

TEST_CASE("an altered proof is refuted", "[version 1]") {
  Proof proof = proof_of("4132535415721456");
  REQUIRE(holds(proof));
  const auto refutation = [&] { return refutation_of(proof); };
  SECTION("cut short") {
    proof.of_mover.pop_back();
    CHECK_MENTIONS(refutation(), "no legal move");
  }
  SECTION("made longer") {
    proof.of_waiter += '\0';
    CHECK_MENTIONS(refutation(), "left over");
  }
  SECTION("with a column that the board lacks") {
    proof.of_waiter[0] = 7;
    CHECK_MENTIONS(refutation(), "no legal move");
  }
  SECTION("with another first move") {
    proof.of_mover[0] = static_cast<char>((proof.of_mover[0] + 1) % 7);
    CHECK(!holds(proof));
  }
  SECTION("with the strategies exchanged") {
    std::swap(proof.of_mover, proof.of_waiter);
    CHECK(!holds(proof));
  }
  SECTION("for a game that goes on after its end") {
    proof.moves = {0, 1, 0, 1, 0, 1, 0, 2, 3};
    CHECK_MENTIONS(refutation(), "goes on after");
  }
}

}  // namespace
}  // namespace fourfold::core::proof::version1
