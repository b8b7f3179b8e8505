#include "common/position_options.hpp"

#include <unistd.h>

#include "base/format.hpp"
#include "cli/values.hpp"
#include "notation/boards.hpp"
#include "notation/moves.hpp"
#include "records/fields.hpp"

namespace fourfold::core {
namespace {

void choose_format(ReadOptions& reading, const std::string& name) {
  using enum InputFormat;
  reading.format = parse_choice<InputFormat>(name, {{"auto", kAuto},
                                                    {"moves", kLines},
                                                    {"flat", kLines},
                                                    {"grid", kGrid},
                                                    {"csv", kTable},
                                                    {"tsv", kTable},
                                                    {"uci", kTable},
                                                    {"arff", kTable},
                                                    {"json", kJson},
                                                    {"jsonl", kJsonLines},
                                                    {"npy", kNumPy},
                                                    {"npz", kNumPy}});
  if (name == "tsv") reading.delimiter = '\t';
}

std::array<std::string, 3> parse_symbols(const std::string& text) {
  const auto parts = split(text, ",");
  if (parts.size() == 3) {
    std::array symbols{plain_value(trim(parts[0])), plain_value(trim(parts[1])),
                       plain_value(trim(parts[2]))};
    if (symbols[0] != symbols[1] && symbols[1] != symbols[2] && symbols[0] != symbols[2])
      return symbols;
  }
  throw InputError(quote(text) + " is not three different symbols, such as 0,1,2");
}

std::string field_or_none(const std::string& text) { return text == "none" ? "" : text; }

}  // namespace

const std::vector<Remedy>& input_remedies() {
  static const std::vector<Remedy> remedies{
      {kOtherBoardSize, "; --board sets the size"},
      {kSizeInFile, "--board ", "the size "},
      {kColumnsFromZero, "; --zero-based changes that"},
      {kColumnsFromOne, "; --one-based prevents that"},
      {kBottomRowFirst, "; --bottom-first reads it so"},
      {kOtherSymbols, "; --symbols names the symbols"},
      {kOtherCellLayout, "; --layout, or --cell-order and --symbols, settles it"},
      {kOtherLineScores, "; --scores settles it"},
      {kOtherColumn, "; --column picks one"},
      {kOtherScoreColumn, "; --score-column picks one, or none"},
      {kOtherMover, "; --to-move picks a column, or none"},
      {kUnpackingMemory, "--memory allows", "the memory limit"},
  };
  return remedies;
}

void add_board_options(CommandLine& command_line, Dialect& dialect) {
  static const Remedies remedies = [] {
    Remedies all;
    all.add(input_remedies());
    return all;
  }();
  dialect.remedies = &remedies;
  command_line.option(
      "--board", "WxH", "Board size; default: 7x6",
      [&dialect](const std::string& text) { dialect.board = BoardSize::parse(text); });
  command_line.flag("--zero-based", "Columns count from 0", dialect.zero_based);
}

void InputOptions::add_to(CommandLine& command_line) {
  command_line.arguments("FILE", "Files of positions; - or none is standard input", paths);
  command_line.group("Positions");
  command_line.repeatable_option("-p,--position", "MOVES", "One position; may be repeated",
                                 [this](const std::string& text) { positions.push_back(text); });
  add_board_options(command_line, reading.dialect);
  command_line.group("Reading a file, where solve --describe shows a wrong guess");
  command_line.flag("--one-based", "Columns count from 1, even in a file that looks otherwise",
                    reading.one_based);
  command_line.flag("--bottom-first", "Boards list their bottom row first", bottom_first);
  command_line.option("--scores", "yes|no", "Whether lines end with a known score",
                      [this](const std::string& text) {
                        reading.dialect.layout.line_scores = parse_choice<LineScores>(
                            text, {{"yes", LineScores::kAlways}, {"no", LineScores::kNever}});
                      });
  command_line.option("--input-format", "FORM",
                      "auto, moves, flat, grid, csv, tsv, uci, arff, json, jsonl, npy or npz",
                      [this](const std::string& text) { choose_format(reading, text); });
  command_line.option("--column", "NAME",
                      "The column or key with the positions; a table's also by number; FIRST..LAST "
                      "for a column to each cell",
                      reading.column);
  add_layout_options(command_line);
}

void InputOptions::add_layout_options(CommandLine& command_line) {
  Layout& layout = reading.dialect.layout;
  const auto add = [&](const char* name, const char* value, const std::string& help,
                       const CommandLine::Setter& set) {
    command_line.option(name, value, help, [this, name, set](const std::string& text) {
      set(text);
      layout_flags += fmt::format(" {} {}", name, text);
    });
  };
  add("--score-column", "NAME", "The column or key with the known scores, or none",
      [&](const std::string& text) { layout.score_field = field_or_none(text); });
  add("--to-move", "NAME", "The column or key with the side to move, or none",
      [&](const std::string& text) { layout.mover_field = field_or_none(text); });
  add("--header", "yes|no", "Whether a table has a header", [&](const std::string& text) {
    reading.has_header = parse_choice<bool>(text, {{"yes", true}, {"no", false}});
  });
  add("--delimiter", "CHAR", "What stands between the cells of a table, or tab",
      [&](const std::string& text) {
        if (text.size() != 1 && text != "tab")
          throw InputError(quote(text) + " is not one character");
        reading.delimiter = text == "tab" ? '\t' : text[0];
      });
  // Options are applied in this order, so the three after --layout change a part of it.
  add("--layout", "NAME", "The boards are those of " + names_of_layouts(),
      [&](const std::string& text) {
        layout.cells = layout_named(text).layout;
        has_flat_layout = layout_named(text).is_flat;
        reading.orders = {layout.cells.order};
        reading.symbols_are_given = reading.planes_are_given = true;
      });
  add("--cell-order", "ORDER", "rows-down, rows-up, columns-up or columns-down",
      [&](const std::string& text) {
        using enum CellOrder;
        layout.cells.order = parse_choice<CellOrder>(text, {{"rows-down", kRowsDown},
                                                            {"rows-up", kRowsUp},
                                                            {"columns-up", kColumnsUp},
                                                            {"columns-down", kColumnsDown}});
        reading.orders = {layout.cells.order};
      });
  add("--symbols", "EMPTY,A,B", "The symbols of the cells; A moves when the counts are equal",
      [&](const std::string& text) {
        layout.cells.symbols = parse_symbols(text);
        reading.symbols_are_given = true;
      });
  add("--planes", "PLANES", "1, 2-first, 2-last, 3-first or 3-last: the planes and their axis",
      [&](const std::string& text) {
        layout.cells.planes = parse_choice<int>(
            text, {{"1", 1}, {"2-first", 2}, {"2-last", 2}, {"3-first", 3}, {"3-last", 3}});
        layout.cells.planes_last = text.ends_with("last");
        reading.planes_are_given = true;
      });
}

std::vector<std::string> InputOptions::paths_to_read() const {
  return positions.empty() && paths.empty() ? std::vector<std::string>{"-"} : paths;
}

Inputs InputOptions::open(Console& console, std::size_t memory) const {
  if (reading.one_based && reading.dialect.zero_based)
    throw InputError("--one-based cannot go with --zero-based");
  if (bottom_first && !reading.orders.empty())
    throw InputError("--bottom-first cannot go with --layout or --cell-order");
  ReadOptions options = reading;
  options.memory = memory;
  if (bottom_first) {
    options.orders = {CellOrder::kRowsUp, CellOrder::kColumnsUp};
    options.dialect.layout.cells.order = CellOrder::kRowsUp;
  }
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

PlyRange SampleOptions::plies_on(BoardSize board) const {
  return plies.value_or(PlyRange::quick_to_solve(board));
}

}  // namespace fourfold::core
