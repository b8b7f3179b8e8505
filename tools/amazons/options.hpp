#pragma once

#include <optional>
#include <string>
#include <vector>

#include "amazons/match/match.hpp"
#include "amazons/search/engine.hpp"
#include "amazons/solving/rows.hpp"
#include "files/formats/row_writer.hpp"
#include "plumbing/cli/machine_options.hpp"

namespace fourfold::core::amazons {

enum class Command { kPlay, kAnalyze, kPerft, kGtp, kBotzone, kPlayer, kMatch, kSolve };

struct SolvingOptions {
  std::vector<Field> fields{Field::kPosition, Field::kOutcome};
  std::optional<OutputFormat> format;  ///< Otherwise the name of the output tells.
  std::string output;
  bool resume = false;
  std::string checkpoint;
  bool verifies = false;
};

struct Options {
  Command command = Command::kPlay;
  MachineOptions machine;
  Size size;
  std::optional<Colour> first;
  std::optional<Colour> colour;
  std::string sgf;

  std::optional<Method> method;
  std::optional<double> seconds;
  std::optional<std::uint64_t> nodes;
  std::optional<int> depth;

  std::vector<std::string> arguments;
  std::vector<std::string> positions;
  bool as_jsonl = false;
  std::string address;
  SolvingOptions solving;
  Match match;
  std::optional<double> seconds_of_second;

  [[nodiscard]] State start() const { return State(size, first.value_or(kWhite)); }
  /// An engine with one of so many equal shares of the threads and the memory.
  [[nodiscard]] Engine engine(int shares = 1) const;
  /// The command's usual time applies if no limit at all was given.
  [[nodiscard]] Limits limits() const;
};

/// Nothing if help or the version was asked for.
std::optional<Options> parse_options(int argc, char** argv, Console& console);

}  // namespace fourfold::core::amazons
