#include "checking/verify/prover.hpp"
#include "fuzz/fuzzing.hpp"

namespace fourfold::core {

/// A proof that the checker accepts must have the score that the search finds.
void fuzz(const std::string& bytes) {
  const proof::Judgement judgement = proof::check_file(bytes, 64 * kMiB);
  if (judgement.refutation) return;
  const proof::Claim& claim = judgement.claim;
  const Position position = position_of(claim);
  Solver solver({.board = position.board(), .memory = 64 * kKiB});
  expect(solver.score(position, {.weak = claim.weak}) == claim.score);
}

}  // namespace fourfold::core
