#pragma once

#include "checking/proof/check_file.hpp"
#include "checking/verify/proof_writer.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

constexpr Cause kProofTooLarge{"proof too large"};

struct ProofOptions {
  bool weak = false;                        ///< Only the outcome is proven.
  std::size_t memory = 64 * kMiB;           ///< For the steps, beside the solver's own.
  std::uint64_t most_choices = UINT64_MAX;  ///< In each strategy; more is an InputError.
  Observer observer = ignore_progress;
};

/// The stones must fit on the board.
Position position_of(const proof::Claim& claim);

/// Solves a position and writes a proof file of its score, which the checker follows as it is made.
/// `moves`, if known, lead to the position. A refutation shows a fault in the search.
proof::Judgement prove(Solver& solver, const Position& position, const std::optional<Moves>& moves,
                       const ProofOptions& options, const ProofWriter::Sink& sink);

/// Proves a score, or an outcome, to the checker and keeps nothing. The solver only suggests moves,
/// so it cannot make a wrong score pass. Returns why the checker has refused, if it has.
std::optional<std::string> certify(Solver& solver, const Position& position, int score, bool weak,
                                   std::size_t memory, const ThreadContext& context);

}  // namespace fourfold::core
