#include <set>

#include "common/position_options.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/moves.hpp"
#include "game/notation/outcome.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/system/child_process.hpp"

namespace fourfold::core {
namespace {

// The words for the values of the library's enumerations, in their order.
using Words = std::vector<std::string_view>;
const Words kNotations{"usual", "moves", "board", "digits-letters", "bitboards", "key", "pons-key"};
const Words kLineScores{"optional", "yes", "no"};
const Words kOrders{"rows-down", "rows-up", "columns-up", "columns-down"};
const Words kMoverValues{"symbol", "index", "last-mover"};

/// For a flag that gives a part of the layout by one of its words.
template <class Enum>
CommandLine::Setter choosing(Enum& part, const Words& words, bool& is_given) {
  return [&](const std::string& text) {
    part = static_cast<Enum>(parse_name(text, words));
    is_given = true;
  };
}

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
  std::vector<std::string> symbols;
  for (const std::string_view part : split(text, ",")) symbols.push_back(plain_value(trim(part)));
  if (symbols.size() != 3 || std::set(symbols.begin(), symbols.end()).size() != 3)
    throw InputError(quote(text) + " is not three different symbols, such as 0,1,2");
  return {symbols[0], symbols[1], symbols[2]};
}

std::map<std::string, int> parse_labels(const std::string& text) {
  std::map<std::string, int> labels;
  for (const std::string_view pair : text == "scores" ? Words() : split(text, ",")) {
    const std::size_t sign = pair.rfind('=');
    const auto outcome =
        sign == kNoPlace ? std::nullopt : parse_outcome(trim(pair.substr(sign + 1)));
    if (!outcome || !labels.emplace(plain_value(trim(pair.substr(0, sign))), *outcome).second)
      throw InputError(quote(text) + " is not `scores`, nor a list such as 0=draw,1=loss,2=win");
  }
  return labels;
}

std::string column_or_none(const std::string& text) { return text == "none" ? "" : text; }

/// The flags for each part in which a layout differs from the other.
std::string flags_for(const Layout& wanted, const Layout& other) {
  std::vector<std::string> flags;
  const auto add = [&](bool differs, std::string_view name, std::string_view value) {
    if (differs)
      flags.push_back(
          fmt::format("{}{}{}", name, value.starts_with('-') ? '=' : ' ', shell_word(value)));
  };
  const auto word = [](const Words& words, auto value) {
    return words.at(static_cast<std::size_t>(value));
  };
  const auto symbols = [](const Layout& layout) {
    return fmt::format("{},{},{}", layout.cells.symbol(0),
                       layout.cells.symbol(layout.is_swapped ? 2 : 1),
                       layout.cells.symbol(layout.is_swapped ? 1 : 2));
  };
  const CellLayout& cells = wanted.cells;
  const auto& columns = wanted.columns;
  add(wanted.notation != other.notation, "--notation", word(kNotations, wanted.notation));
  if (columns != other.columns && !columns.empty())
    add(true, "--column", columns[0].name + (columns.size() > 1 ? ".." + columns.back().name : ""));
  if (const auto& range = wanted.characters; range != other.characters && range)
    add(true, "--characters", fmt::format("{}..{}", range->first, range->second));
  add(wanted.line_scores != other.line_scores, "--scores", word(kLineScores, wanted.line_scores));
  if (wanted.zero_based != other.zero_based)
    flags.emplace_back(wanted.zero_based ? "--zero-based" : "--one-based");
  add(cells.order != other.cells.order, "--cell-order", word(kOrders, cells.order));
  add(cells.planes_last != other.cells.planes_last, "--planes",
      fmt::format("{}-{}", cells.planes, cells.planes_last ? "last" : "first"));
  const bool is_openspiel = cells.order == other.cells.order &&
                            cells == layout_named("openspiel").layout &&
                            wanted.is_swapped != other.is_swapped;
  add(is_openspiel, "--layout", wanted.is_swapped ? "openspiel-relative" : "openspiel");
  add(!is_openspiel && symbols(wanted) != symbols(other), "--symbols", symbols(wanted));
  const std::string mover = wanted.mover_column.value_or("");
  const bool mover_differs =
      mover != other.mover_column.value_or("") || wanted.mover_value != other.mover_value;
  add(mover_differs, "--to-move", mover.empty() ? "none" : mover);
  add(mover_differs && !mover.empty(), "--to-move-as", word(kMoverValues, wanted.mover_value));
  add(wanted.score_column != other.score_column, "--score-column",
      wanted.score_column.value_or("none"));
  return fmt::to_string(fmt::join(flags, " "));
}

}  // namespace

const std::vector<Remedy>& input_remedies() {
  static const std::vector<Remedy> remedies{
      {kOtherBoardSize, "; --board sets the size"},
      {kGameInFile, "--board ", "the size "},
      {kGameInFile, "--connect ", "the length "},
      {kColumnsFromZero, "; --zero-based changes that"},
      {kBottomRowFirst, "; --bottom-first reads it so"},
      {kOtherSymbols, "; --symbols names the symbols"},
      {kOtherColumn, "; --column picks one"},
      {kOtherScoreColumn, "; --score-column picks one, or none"},
      {kOtherLabels,
       "; --labels 0=draw,1=loss,2=win says what they mean in PMLB's files, and --labels scores "
       "takes them as they are"},
      {kOtherMover, "; --to-move picks a column, or none"},
      {kManyBadRows, "; if it is not, --notation usual goes on and refuses each alone"},
      {kUnpackingMemory, "--memory allows", "the memory limit"},
  };
  return remedies;
}

void ReadingFlags::add(CommandLine& command_line, const std::string& name, const char* value,
                       const std::string& help, const CommandLine::Setter& set) {
  names_.push_back(name);
  command_line.option(name, value, help, [=, this](const std::string& text) {
    set(text);
    if (name != "--scores" && name != "--input-format" && name != "--column")
      layout_flags += fmt::format(" {} {}", name, text);
  });
}

// Options are applied in the order in which they are added, and notes of runs keep that order.
void ReadingFlags::add_reading_flags(CommandLine& command_line) {
  command_line.group("Reading a file, where solve --describe shows another layout");
  command_line.flag("--one-based", "Columns count from 1, even in a file that looks otherwise",
                    reading.one_based);
  command_line.flag("--bottom-first", "Boards list their bottom row first", bottom_first);
  add_place_flags(command_line);
  add_meaning_flags(command_line);
}

void ReadingFlags::add_place_flags(CommandLine& command_line) {
  Layout& layout = reading.layout;
  add(command_line, "--scores", "yes|no|optional", "Whether lines end with a known score",
      choosing(layout.line_scores, kLineScores, reading.line_scores_are_given));
  add(command_line, "--input-format", "FORM",
      "auto, moves, flat, grid, csv, tsv, uci, arff, json, jsonl, npy or npz",
      [this](const std::string& text) { choose_format(reading, text); });
  add(command_line, "--column", "NAME",
      "The column or key with the positions; a table's also by number; FIRST..LAST for several; or "
      "a path into JSON, such as games.*.board",
      [this](const std::string& text) { reading.column = text; });
  add(command_line, "--score-column", "NAME", "The column or key with the known scores, or none",
      [&](const std::string& text) { layout.score_column = column_or_none(text); });
  add(command_line, "--to-move", "NAME", "The column or key with the side to move, or none",
      [&](const std::string& text) { layout.mover_column = column_or_none(text); });
  add(command_line, "--header", "yes|no", "Whether a table has a header",
      [&](const std::string& text) {
        reading.has_header = parse_choice<bool>(text, {{"yes", true}, {"no", false}});
      });
  add(command_line, "--delimiter", "CHAR", "What stands between the cells of a table, or tab",
      [&](const std::string& text) {
        if (text.size() != 1 && text != "tab")
          throw InputError(quote(text) + " is not one character");
        reading.delimiter = text == "tab" ? '\t' : text[0];
      });
  add(command_line, "--characters", "A..B",
      "The position is these characters of its line or cell, and the rest its label",
      [&](const std::string& text) {
        layout.characters = parse_range(text);
        if (layout.characters->first < 1) throw InputError("characters count from 1");
      });
  add(command_line, "--notation", "KIND",
      fmt::format("How positions are written: {}", fmt::join(kNotations, ", ")),
      choosing(layout.notation, kNotations, reading.notation_is_given));
}

/// What the boards and their labels mean. The flags after `--layout` change a part of it.
void ReadingFlags::add_meaning_flags(CommandLine& command_line) {
  Layout& layout = reading.layout;
  add(command_line, "--layout", "NAME", "The boards are those of " + names_of_layouts(),
      [&](const std::string& text) {
        layout_name = layout_named(text).name;
        reading.set_cells(layout_named(text).layout);
      });
  add(command_line, "--cell-order", "ORDER", "rows-down, rows-up, columns-up or columns-down",
      [&](const std::string& text) {
        layout.cells.order = static_cast<CellOrder>(parse_name(text, kOrders));
        reading.orders = {layout.cells.order};
      });
  add(command_line, "--symbols", "EMPTY,A,B",
      "The symbols of the cells; A moves when the counts are equal", [&](const std::string& text) {
        layout.cells.symbols = parse_symbols(text);
        reading.symbols_are_given = true;
      });
  add(command_line, "--planes", "PLANES",
      "1, 2-first, 2-last, 3-first or 3-last: the planes and their axis",
      [&](const std::string& text) {
        layout.cells.planes = parse_choice<int>(
            text, {{"1", 1}, {"2-first", 2}, {"2-last", 2}, {"3-first", 3}, {"3-last", 3}});
        layout.cells.planes_last = text.ends_with("last");
        reading.planes_are_given = true;
      });
  add(command_line, "--to-move-as", "KIND",
      "That column has the side's symbol, its index from 0, or the last-mover",
      choosing(layout.mover_value, kMoverValues, reading.mover_value_is_given));
  add(command_line, "--labels", "VALUE=OUTCOME,...",
      "What the known values mean, such as 0=draw,1=loss,2=win; or scores",
      [&](const std::string& text) { layout.labels = parse_labels(text); });
  add(command_line, "--labels-for", "mover|first", "Whose result they are",
      [&](const std::string& text) {
        layout.scores_first_player = parse_choice<bool>(text, {{"mover", false}, {"first", true}});
      });
}

ReadOptions ReadingFlags::read_options() const {
  static const Remedies remedies = [] {
    Remedies all;
    all.add(input_remedies());
    return all;
  }();
  if (reading.one_based && reading.dialect.zero_based)
    throw InputError("--one-based cannot go with --zero-based");
  if (bottom_first && !reading.orders.empty())
    throw InputError("--bottom-first cannot go with --layout or --cell-order");
  ReadOptions options = reading;
  options.remedies = &remedies;
  options.way_to_ask = flags_for;
  if (bottom_first) options.orders = {CellOrder::kRowsUp, CellOrder::kColumnsUp};
  return options;
}

}  // namespace fourfold::core
