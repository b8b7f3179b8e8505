#include "cluster/cluster.hpp"
#include "commands.hpp"

int main(int argc, char** argv) {
  using namespace fourfold;
  Console console("bookgen");
  const int exit_code = console.run([&] {
    const auto options = parse_options(argc, argv, console);
    if (!options) return;
    switch (options->command) {
      using enum BookgenOptions::Command;
      case kGenerate: return run_generate(*options, console);
      case kDryRun: return run_dry(*options, console);
      case kInfo: return run_info(*options, console);
      case kDump: return run_dump(*options, console);
      case kConvert: return run_convert(*options, console);
      case kMerge: return run_merge(*options, console);
      case kSample: return run_sample(*options, console);
    }
  });
  Cluster::leave(exit_code);
  return exit_code;
}
