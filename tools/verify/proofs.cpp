#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "notation/boards.hpp"
#include "notation/moves.hpp"
#include "notation/outcome.hpp"
#include "verify/check_positions.hpp"
#include "verify/prover.hpp"

namespace fourfold::core {
namespace {

/// The claim's position and the rest of a game: as moves or, where no order is known, as a board.
std::string text_of(const proof::Claim& claim, Moves game, const VerifyOptions& options) {
  const BoardSize board(claim.width, claim.height);
  const bool zero_based = options.input.reading.dialect.zero_based;
  if (claim.stones == proof::stones_of_game(claim.columns()) || game.size() < claim.stones.size())
    return format_moves(game, board, zero_based);
  game.erase(game.begin(), game.begin() + claim.stones.size());
  return format_flat(position_of(claim)) +
         (game.empty() ? "" : " then " + format_moves(game, board, zero_based));
}

void report(const proof::Judgement& judgement, const std::string& file,
            const VerifyOptions& options, Results& results) {
  const proof::Claim& claim = judgement.claim;
  if (judgement.refutation) {
    Verdict fault = Verdict::failure("proof", judgement.refutation->what());
    fault.source = file;
    fault.position = text_of(claim, judgement.refutation->game, options);
    results.add(fault);
  }
  const bool holds = !judgement.refutation;
  const std::string value = claim.weak ? fmt::format("is a {}", outcome_name(claim.score))
                                       : fmt::format("scores {}", claim.score);
  results.add(Summary{
      .name = "proof",
      .passed = holds ? 1U : 0U,
      .failed = holds ? 0U : 1U,
      .remark = fmt::format("{} {} on {}x{}, by strategies of {} and {} choices",
                            text_of(claim, claim.columns(), options), value, claim.width,
                            claim.height, judgement.choices.of_mover, judgement.choices.of_waiter),
      .is_independent = true});
}

}  // namespace

void write_proof(const VerifyOptions& options, Console& console, Results& results) {
  const Dialect& dialect = options.input.reading.dialect;
  Record record;
  interpret({.form = RawRecord::Form::kPosition, .text = std::string(trim(options.to_prove))},
            dialect, record);
  if (!record.error.empty()) throw InputError(record.error);

  ReplacementFile output(options.output);
  const std::size_t memory = options.machine.memory();
  Solver solver(
      {.board = dialect.board, .threads = options.machine.threads(), .memory = memory / 2});
  const proof::Judgement judgement =
      prove(solver, record.position, moves_of(record, dialect),
            {options.weak, memory / 2, options.proof_limit, console.observer()},
            [&](std::string_view bytes) { output.write(bytes); });
  if (!judgement.refutation) output.commit();
  report(judgement, "the search", options, results);
}

void verify_proof(const VerifyOptions& options, Console& console, Results& results) {
  for (const std::string& path : options.proofs) {
    const FileContents file(path);
    const proof::Judgement judgement = naming_damage(file.name(), "proof", [&] {
      return proof::check_file(file.bytes(), options.machine.memory(), console.observer());
    });
    report(judgement, file.name(), options, results);
  }
}

}  // namespace fourfold::core
