#include "common/position_options.hpp"

#include <unistd.h>

#include "cli/values.hpp"

namespace fourfold {

void add_board_options(CommandLine& command_line, Dialect& dialect) {
  command_line.option("--board", "WxH", "Board size; default: 7x6",
                      [&dialect](const std::string& text) { dialect.board = Board::parse(text); });
  command_line.flag("--zero-based", "Columns count from 0", dialect.zero_based);
}

void InputOptions::add_to(CommandLine& command_line) {
  command_line.arguments("FILE", "Files of positions; - or none is standard input", paths);
  command_line.repeatable_option("-p,--position", "MOVES", "One position; may be repeated",
                                 [this](const std::string& text) { positions.push_back(text); });
  add_board_options(command_line, reading.dialect);
  command_line.flag("--one-based", "Columns count from 1, even in a file that looks otherwise",
                    one_based);
  command_line.flag("--bottom-first", "Boards list their bottom row first",
                    reading.dialect.bottom_row_first);
  command_line.option(
      "--scores", "yes|no", "Whether lines end with a known score",
      [this](const std::string& text) {
        reading.dialect.has_scores = parse_choice<bool>(text, {{"yes", true}, {"no", false}});
      });
  command_line.option("--input-format", "FORM",
                      "auto, moves, flat, grid, csv, tsv, uci, arff, json or jsonl",
                      [this](const std::string& text) {
                        using enum InputFormat;
                        reading.format = parse_choice<InputFormat>(text, {{"auto", kAuto},
                                                                          {"moves", kLines},
                                                                          {"flat", kLines},
                                                                          {"grid", kGrid},
                                                                          {"csv", kTable},
                                                                          {"tsv", kTable},
                                                                          {"uci", kTable},
                                                                          {"arff", kTable},
                                                                          {"json", kJson},
                                                                          {"jsonl", kJsonLines}});
                      });
  command_line.option("--column", "NAME",
                      "The column or key with the positions; a table's also by number",
                      reading.column);
}

std::vector<std::string> InputOptions::paths_to_read() const {
  return positions.empty() && paths.empty() ? std::vector<std::string>{"-"} : paths;
}

Inputs InputOptions::open(Console& console) const {
  if (one_based && reading.dialect.zero_based)
    throw InputError("--one-based cannot go with --zero-based");
  return {
      positions,
      paths_to_read(),
      reading,
      !one_based,
      {.notify = [&console](const std::string& text) { console.note(text); },
       .fail = [&console](const FileError& error) { console.fail(kExitFileError, error.what()); },
       .heartbeat = Console::throw_if_interrupted}};
}

void InputOptions::greet_if_interactive(Console& console) const {
  if (!positions.empty() || !paths.empty() || isatty(STDIN_FILENO) == 0) return;
  console.note(
      "waiting for positions, one to a line, as the columns played. For example: 4453\n"
      "Ctrl-D ends the input; --help shows the options.");
}

void SampleOptions::add_to(CommandLine& command_line) {
  command_line.option("--seed", "S", "Seed for the random choice; default: 1",
                      [this](const std::string& text) { seed = parse_count(text); });
  command_line.option("--plies", "A..B",
                      "Stones in the random positions; default: from a third of the board",
                      [this](const std::string& text) {
                        const auto [first, last] = parse_range(text);
                        plies = {first, last};
                      });
  command_line.flag("--all", "Keep random positions in which the mover wins at once",
                    with_wins_in_one);
}

Sampler SampleOptions::sampler(Board board) const {
  return {board, plies.value_or(PlyRange{board.cells() / 3, board.cells() - 2}), seed,
          with_wins_in_one};
}

}  // namespace fourfold
