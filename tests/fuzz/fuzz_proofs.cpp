#include "fuzz/fuzzing.hpp"
#include "proof/checker.hpp"
#include "search/solver.hpp"

namespace fourfold {

/// A proof that the checker accepts must have the score that the search finds.
void fuzz(const std::string& bytes) {
  const Proof proof = decode_proof(bytes);
  try {
    check_proof(proof);
  } catch (const Refutation&) {
    return;
  }
  const Board board(proof.width, proof.height);
  expect(Solver({.board = board, .memory = 64 * kKiB}).score(Position(board, proof.moves)) ==
         proof.score);
}

}  // namespace fourfold
