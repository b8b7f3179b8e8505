#include "commands.hpp"

namespace fourfold {
namespace {

void run(const VerifyOptions& options, Console& console) {
  const auto command = !options.book.empty()             ? verify_book
                       : !options.moves_to_prove.empty() ? write_proof
                       : !options.proof.empty()          ? verify_proof
                                                         : verify_positions;
  Results results(options, console);
  try {
    command(options, console, results);
  } catch (const Interrupted&) {
    results.finish(kInterrupted);
    throw;
  } catch (const std::exception& error) {
    results.finish(error.what());
    throw;
  }
  results.finish();
  const Tally& tally = results.tally();
  if (tally.failed > 0) console.raise_exit_code(kExitWrongResult);
  if (tally.passed + tally.failed == 0) console.fail(kExitRefused, "there was nothing to check");
}

}  // namespace
}  // namespace fourfold

int main(int argc, char** argv) {
  fourfold::Console console("verify");
  return console.run([&] {
    if (const auto options = fourfold::parse_options(argc, argv, console))
      fourfold::run(*options, console);
  });
}
