#pragma once

#include "amazons/batch/batch.hpp"
#include "amazons/match/match.hpp"
#include "plumbing/cli/machine_options.hpp"

namespace fourfold::core::amazons {

struct Options {
  MachineOptions machine;
  Size size;
  std::optional<Colour> first;
  std::optional<Colour> colour;
  std::string sgf;

  std::optional<Method> method;
  std::optional<double> seconds;
  std::optional<std::uint64_t> nodes;
  std::optional<int> depth;
  double usual_seconds = 0;  ///< The command's limit if none at all is given.

  std::vector<std::string> arguments;
  std::vector<std::string> positions;
  std::optional<OutputFormat> format;
  std::string address;
  SolvingOptions solving;
  Match match;
  std::optional<double> seconds_of_second;
};

// The commands.
void run_play(const Options& options, Console& console);
void run_analyze(const Options& options, Console& console);
void run_solve(const Options& options, Console& console);
void run_perft(const Options& options, Console& console);
void run_gtp(const Options& options, Console& console);
void run_botzone(const Options& options, Console& console);
void run_player(const Options& options, Console& console);
void run_match(const Options& options, Console& console);

}  // namespace fourfold::core::amazons
