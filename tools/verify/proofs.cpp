#include <fmt/core.h>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "notation/moves.hpp"
#include "proof/checker.hpp"

namespace fourfold {
namespace {

std::string text_of(const Moves& moves, const Proof& proof, const VerifyOptions& options) {
  return format_moves(moves, Board(proof.width, proof.height),
                      options.input.reading.dialect.zero_based);
}

Summary summary_of(const Proof& proof, bool holds, const VerifyOptions& options) {
  return {"proof", holds ? 1U : 0U, holds ? 0U : 1U,
          fmt::format("{} scores {} on {}x{}, by strategies of {} and {} choices",
                      text_of(proof.moves, proof, options), proof.score, proof.width, proof.height,
                      proof.of_mover.size(), proof.of_waiter.size())};
}

}  // namespace

void write_proof(const VerifyOptions& options, Console& console, Results& results) {
  const Dialect& dialect = options.input.reading.dialect;
  Moves moves;
  play_moves(trim(options.moves_to_prove), dialect.board, dialect.zero_based, &moves);
  ReplacementFile output(options.output);
  Solver solver({.board = dialect.board,
                 .threads = options.machine.threads(),
                 .memory = options.machine.memory()});
  const Proof proof = prove(solver, moves, options.proof_limit, console.observer());
  output.write(encode_proof(proof));
  output.commit();
  // The checker has played both strategies as they were made.
  results.add(summary_of(proof, true, options));
}

void verify_proof(const VerifyOptions& options, Console& console, Results& results) {
  const FileContents file(options.proof);
  const Proof proof =
      naming_damage(file.name(), "proof", [&] { return decode_proof(file.bytes()); });
  bool holds = true;
  try {
    check_proof(proof, console.observer());
  } catch (const Refutation& refutation) {
    holds = false;
    Verdict fault = Verdict::failure("proof", refutation.what());
    fault.source = file.name();
    fault.position = text_of(refutation.game, proof, options);
    results.add(fault);
  }
  results.add(summary_of(proof, holds, options));
}

}  // namespace fourfold
