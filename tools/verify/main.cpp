#include "books/book/book.hpp"
#include "checking/verify/prover.hpp"
#include "commands.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

void run(const VerifyOptions& options, Console& console) {
  const auto command = !options.books.empty()      ? verify_book
                       : !options.to_prove.empty() ? write_proof
                       : !options.proofs.empty()   ? verify_proof
                                                   : verify_positions;
  console.add_remedies(
      {{kEngineGivesOutcomes, "; --weak compares only win, draw or loss"},
       {kEngineGivesColumns,
        "; --best-move checks an engine that plays a column, and --grade grades it"},
       {kEngineIsImperfect, "; --grade says how often it does"},
       {kEngineGivesAnalyses, "; run the engine without -a, or its like"},
       {kProofTooLarge, ", which --proof-limit sets"},
       {proof::kProofNeedsMemory, "--memory", "the memory limit"},
       {kNotAReport, ", as --format jsonl writes it"}});
  work_guard().is_foreign_book = looks_like_book;
  Results results(options, console);
  std::string trouble;
  try {
    command(options, console, results);
  } catch (const StopEarly& stop) {
    trouble = kStoppedEarly;
    console.fail(kExitWrongResult, trouble + ": " + stop.reason);
  } catch (const Interrupted&) {
    results.finish(kInterrupted);
    throw;
  } catch (const std::exception& error) {
    results.finish(console.remedies().explain(error));
    throw;
  }
  results.finish(trouble);
  const Tally& tally = results.tally();
  results.judge(console);
  if (tally.passed + tally.failed == 0) console.fail(kExitRefused, "there was nothing to check");
}

}  // namespace
}  // namespace fourfold::core

int main(int argc, char** argv) {
  fourfold::core::Console console("verify");
  return console.run([&] {
    if (const auto options = fourfold::core::parse_options(argc, argv, console))
      fourfold::core::run(*options, console);
  });
}
