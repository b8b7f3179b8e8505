#include "checking/verify/prover.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/moves.hpp"
#include "game/notation/outcome.hpp"
#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/overwriting.hpp"
#include "verify.hpp"

namespace fourfold::core {
namespace {

/// The claim's position and the rest of a game: as moves or, where no order is known, as a board.
std::string text_of(const proof::Claim& claim, Moves game, const VerifyOptions& options) {
  const Board board = position_of(claim).board();
  const bool zero_based = options.input.reading.dialect.zero_based;
  if (claim.stones == proof::stones_of_game(claim.columns()) || game.size() < claim.stones.size())
    return format_moves(game, board, zero_based);
  game.erase(game.begin(), game.begin() + claim.stones.size());
  return format_flat(position_of(claim)) +
         (game.empty() ? "" : " then " + format_moves(game, board, zero_based));
}

/// How a claim that holds differs from what the user expects, if it does.
std::optional<std::string> find_mismatch(const proof::Claim& claim,
                                         const std::optional<Record>& expected,
                                         const VerifyOptions& options) {
  const Position position = position_of(claim);
  const Board board = options.input.reading.dialect.board;
  if ((options.has_board || expected) && position.board() != board)
    return fmt::format("the proof is for a {} board, not {}", position.board().name(),
                       board.name());
  if (expected && position != expected->position)
    return "the proof is of another position than " + expected->text;
  if (!options.score) return std::nullopt;
  const auto [score, is_outcome] = *options.score;
  if (is_outcome && outcome_of(claim.score) != score)
    return fmt::format("the proof is of a {}, not a {}", outcome_name(claim.score),
                       outcome_name(score));
  if (!is_outcome && claim.weak && claim.score != 0)
    return fmt::format("the proof is only of a {}, not of the score {}", outcome_name(claim.score),
                       score);
  if (!is_outcome && claim.score != score)
    return fmt::format("the proof is of the score {}, not {}", claim.score, score);
  return std::nullopt;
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
  results.add(
      Summary{.name = "proof",
              .passed = holds ? 1U : 0U,
              .failed = holds ? 0U : 1U,
              .remark = fmt::format("{} {} on {}, by strategies of {} and {} choices",
                                    text_of(claim, claim.columns(), options), value,
                                    position_of(claim).board().name(), judgement.choices.of_mover,
                                    judgement.choices.of_waiter),
              .is_independent = true});
}

Record given_position(const std::string& text, const VerifyOptions& options) {
  Record record = read_position(text, options.input.read_options());
  if (!record.error.empty()) throw InputError(record.error);
  return record;
}

proof::Judgement judge(const FileContents& file, const VerifyOptions& options, Console& console) {
  return naming_damage(file.name(), "proof", [&] {
    return proof::check_file(file.bytes(), options.machine.memory(), console.observer());
  });
}

/// Whether the output is a sound proof of this very position already. If so, it is reported.
bool report_if_proven(const Position& position, const VerifyOptions& options, Console& console,
                      Results& results) {
  if (!is_guarded_as(options.output, proof::kSignature.name)) return false;
  const FileContents file(options.output);
  const proof::Judgement judgement =
      as_finished_work([&] { return judge(file, options, console); });
  const proof::Claim& claim = judgement.claim;
  if (judgement.refutation || claim.weak != options.checks.weak || position_of(claim) != position)
    return false;
  console.note(file.name() + " is this proof already");
  report(judgement, file.name(), options, results);
  return true;
}

}  // namespace

void write_proof(const VerifyOptions& options, Console& console, Results& results) {
  const Dialect& dialect = options.input.reading.dialect;
  const Record record = given_position(options.to_prove, options);
  if (report_if_proven(record.position, options, console, results)) return;

  ReplacementFile output(options.output);
  const std::size_t memory = options.machine.memory();
  Solver solver(
      {.board = dialect.board, .threads = options.machine.threads(), .memory = memory / 2});
  const proof::Judgement judgement =
      prove(solver, record.position, record.moves(),
            {options.checks.weak, memory / 2, options.proof_limit, console.observer()},
            [&](std::string_view bytes) { output.write(bytes); });
  if (!judgement.refutation) output.commit();
  report(judgement, "the search", options, results);
}

void verify_proof(const VerifyOptions& options, Console& console, Results& results) {
  std::optional<Record> expected;
  for (const std::string& text : options.input.positions) expected = given_position(text, options);
  for (const std::string& path : options.proofs) {
    const FileContents file(path);
    proof::Judgement judgement = judge(file, options, console);
    if (!judgement.refutation) {
      if (const auto mismatch = find_mismatch(judgement.claim, expected, options))
        judgement.refutation.emplace(*mismatch, judgement.claim.columns());
    }
    report(judgement, file.name(), options, results);
  }
}

}  // namespace fourfold::core
