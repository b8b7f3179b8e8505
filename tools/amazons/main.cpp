#include "amazons/state/perft.hpp"
#include "commands.hpp"
#include "plumbing/base/parsing.hpp"

namespace fourfold::core::amazons {
namespace {

void run_perft(const Options& options, Console& console) {
  if (options.arguments.size() != 1) throw InputError("perft takes one depth");
  const std::uint64_t sequences =
      perft(options.start(), parse_int(options.arguments[0], 0, kSquares),
            options.machine.threads(), console.observer());
  File output = File::standard_output();
  console.deliver(output, std::to_string(sequences) + '\n');
}

void run(const Options& options, Console& console) {
  switch (options.command) {
    case Command::kPerft: return run_perft(options, console);
    case Command::kAnalyze: return run_analysis(options, console);
    case Command::kSolve: return run_solving(options, console);
    case Command::kMatch: return run_match(options, console);
    default: return run_game(options, console);
  }
}

}  // namespace
}  // namespace fourfold::core::amazons

int main(int argc, char** argv) {
  fourfold::core::Console console("amazons");
  return console.run([&] {
    if (const auto options = fourfold::core::amazons::parse_options(argc, argv, console))
      fourfold::core::amazons::run(*options, console);
  });
}
