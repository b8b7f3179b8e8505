#include "common/position_options.hpp"

#include <unistd.h>

#include "plumbing/base/parsing.hpp"

namespace fourfold::core {

void add_board_options(CommandLine& command_line, Dialect& dialect) {
  Board& board = dialect.board;
  command_line.option("--board", "WxH", "Board size; default: 7x6",
                      [&board](const std::string& text) {
                        board = Board::parse(text).with_line_length(board.line_length());
                      });
  command_line.option("--connect", "N", "Stones in a row that win, from 3 to 6; default: 4",
                      [&board](const std::string& text) {
                        board = board.with_line_length(
                            parse_int(text, Board::kMinLineLength, Board::kMaxLineLength));
                      });
  command_line.flag("--zero-based", "Columns count from 0", dialect.zero_based);
}

std::string board_flags(Board board) {
  return (board.size_name() == Board().size_name() ? "" : " --board " + board.size_name()) +
         (board.has_usual_lines() ? "" : " --connect " + std::to_string(board.line_length()));
}

void InputOptions::add_to(CommandLine& command_line) {
  command_line.arguments("FILE", "Files of positions; - or none is standard input", paths);
  command_line.group("Positions");
  command_line.repeatable_option("-p,--position", "MOVES", "One position; may be repeated",
                                 [this](const std::string& text) { positions.push_back(text); });
  add_board_options(command_line, reading.dialect);
  add_reading_flags(command_line);
}

std::vector<std::string> InputOptions::paths_to_read() const {
  return positions.empty() && paths.empty() ? std::vector<std::string>{"-"} : paths;
}

Inputs InputOptions::open(Console& console, std::size_t memory) const {
  ReadOptions options = read_options();
  options.memory = memory;
  const auto fail = [&console](const FileError& error) {
    console.fail(kExitFileError, console.remedies().explain(error));
  };
  return {positions,
          paths_to_read(),
          options,
          {[&console](const std::string& text) { console.note(text); }, fail,
           Console::throw_if_interrupted}};
}

void InputOptions::greet_if_interactive(Console& console) const {
  if (!positions.empty() || !paths.empty() || isatty(STDIN_FILENO) == 0) return;
  console.note(
      "waiting for positions, one to a line, as the columns played. For example: 4453\n"
      "Ctrl-D ends the input; --help shows the options.");
}

void add_sampling_options(CommandLine& command_line, Sampling& sampling) {
  command_line.option("--seed", "S", "Seed for the random choice; default: 1",
                      [&](const std::string& text) { sampling.seed = parse_count(text); });
  command_line.option("--plies", "A..B",
                      "Stones in the random positions; default: as are quick to solve",
                      [&](const std::string& text) {
                        const auto [first, last] = parse_range(text);
                        sampling.plies = {first, last};
                      });
  command_line.flag("--all", "Keep random positions in which the mover wins at once",
                    sampling.with_wins_in_one);
}

}  // namespace fourfold::core
