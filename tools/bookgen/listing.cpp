#include "books/bookgen/convert.hpp"
#include "books/bookgen/table_import.hpp"
#include "commands.hpp"
#include "files/formats/csv.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// Sends what `produce` writes to standard output, or whole or not at all to the file of `-o`.
void deliver(const BookgenOptions& options, Console& console,
             const std::function<void(const Write&)>& produce) {
  if (options.output.empty() || options.output == "-") {
    File out = File::standard_output();
    produce([&](std::string_view text) { console.deliver(out, text); });
    return;
  }
  // A conversion that is repeated gives the same bytes, and may replace its own result.
  ReplacementFile file(options.output,
                       options.command == run_convert ? Earlier::kSameWork : Earlier::kNoWork);
  produce([&](std::string_view bytes) { file.write(bytes); });
  file.commit();
}

std::string describe_sections(const BookInfo& info) {
  std::uint64_t entries = 0;
  std::string lines =
      info.cost > 0 ? ""
                    : "results for the first player, counting mirror images and finished games:\n";
  for (int ply = info.first_ply; ply <= info.coverage.ply; ++ply) {
    const auto& [count, blocks, bytes, census] = info.sections[ply - info.first_ply];
    entries += count;
    if (info.cost > 0 && count == 0) continue;
    const std::string results =
        fmt::format("{} won, {} drawn, {} lost; ", census.won, census.drawn, census.lost);
    lines += fmt::format("ply {}: {}{} entries in {} bytes\n", ply, info.cost > 0 ? "" : results,
                         count, bytes);
  }
  return fmt::format(
      "entries: {} (unfinished positions, up to mirror image)\nsize: {} bytes, {:.3f} an entry\n{}",
      entries, info.bytes,
      static_cast<double>(info.bytes) / std::max(static_cast<double>(entries), 1.0), lines);
}

/// Where roots differ in depth, each says its own.
std::string describe_coverage(const Coverage& coverage, bool zero_based) {
  std::string text = fmt::format("board: {}\n", coverage.board().name());
  for (const Root& root : coverage.roots) {
    text += fmt::format("root: {}{}\n",
                        root.moves.empty() ? format_position(root.position, zero_based)
                                           : format_moves(root.moves, coverage.board(), zero_based),
                        root.ply == coverage.ply ? "" : fmt::format(", to ply {}", root.ply));
  }
  return text;
}

std::string describe_book(const Book& book, bool zero_based) {
  const BookInfo& info = book.info();
  std::string text =
      fmt::format("format: {}\n{}plies: {}..{}\nscores: {}{}{}\n", info.format,
                  describe_coverage(info.coverage, zero_based), info.first_ply, info.coverage.ply,
                  info.coverage.weak ? "weak" : "exact", info.imported ? ", imported" : "",
                  info.complete || info.cost > 0 ? "" : ", with gaps");
  if (info.cost > 0) text += fmt::format("cost: {} nodes\n", info.cost);
  if (info.sides) text += fmt::format("side: {}\n", describe(*info.sides));
  book.check_integrity();
  return info.is_ours() ? text + describe_sections(info) : text;
}

std::string describe_strategy(const Strategy& strategy, bool zero_based) {
  const Coverage& coverage = strategy.coverage();
  return fmt::format("format: strategy\n{}plies: {}..{}\nside: {}\nkeeps: {}\nmoves: {}\n",
                     describe_coverage(coverage, zero_based), coverage.first_ply(), coverage.ply,
                     describe(strategy.sides()), coverage.weak ? "the outcome" : "the exact score",
                     strategy.size());
}

/// The book of which a file is the export or dump.
std::unique_ptr<FileContents> import_rows(const std::string& path, const BookgenOptions& options,
                                          Console& console) {
  TableImport rows(options.dialect.board);
  bool has_rows = false;
  bool may_be_outcomes = !options.weak;
  const auto explained = [&](const Problem& problem) {
    if (!may_be_outcomes || problem.cause != kRowsOfOtherBoard) return problem;
    return Problem{problem.text +
                   "; the scores are all -1, 0 or 1, and --weak takes them for outcomes"};
  };
  try {
    read_positions(path, options, console, [&](const Record& row, const Moves& moves) {
      has_rows = true;
      if (!row.known) throw InputError("the row has no score");
      const auto [score, is_outcome] = *row.known;
      may_be_outcomes = may_be_outcomes && !is_outcome && std::abs(score) <= 1;
      rows.add(row.position, moves, options.weak ? outcome_of(score) : score,
               options.weak || is_outcome);
    });
    if (!has_rows) throw InputError("it has no rows");
  } catch (const InputError& error) {
    // Flags in the message can make rows of it, so then it is no damaged book.
    if (has_rows || std::string_view(error.what()).find(" reads it ") != std::string_view::npos)
      throw InputError(explained(error.problem()));
    throw FileError(
        error.problem().after(printable(path) + ": not a usable book, nor the export of one: "));
  }
  Solver solver(solver_options(options));
  try {
    return std::make_unique<FileContents>(printable(path),
                                          rows.finish(solver, resources_for(options, console)));
  } catch (const InputError& error) {
    throw InputError(explained(error.problem()).after(printable(path) + ": "));
  }
}

Losses convert_file(const BookgenOptions& options, Console& console, const Write& write) {
  const std::string& path = options.files[0];
  auto file = std::make_unique<FileContents>(path);
  if (looks_like_strategy(file->bytes()))
    return convert_strategy(Strategy::decode(*file), options.conversion, write);
  const bool has_rows = !looks_like_book(file->bytes());
  if (has_rows && (path == "-" || !std::filesystem::is_regular_file(path)))
    throw FileError(file->name() +
                    ": not a usable book, and the rows of an export must come from a file");
  const auto book = open_book(has_rows ? import_rows(path, options, console) : std::move(file),
                              options.machine.memory());
  if (has_rows) console.note("the rows are those of " + book->info().coverage.describe());
  return convert_book(*book, options.conversion, write, resources_for(options, console));
}

}  // namespace

void run_info(const BookgenOptions& options, Console& console) {
  auto file = std::make_unique<FileContents>(options.files[0]);
  const bool zero_based = options.dialect.zero_based;
  const std::string text = looks_like_strategy(file->bytes())
                               ? describe_strategy(Strategy::decode(*file), zero_based)
                               : describe_book(*open_book(std::move(file)), zero_based);
  deliver(options, console, [&](const Write& write) { write(text); });
}

void run_dump(const BookgenOptions& options, Console& console) {
  auto file = std::make_unique<FileContents>(options.files[0]);
  const bool zero_based = options.dialect.zero_based;
  deliver(options, console, [&](const Write& write) {
    if (looks_like_strategy(file->bytes()))
      return dump_strategy(Strategy::decode(*file), zero_based, write);
    dump_book(*open_book(std::move(file), options.machine.memory()), zero_based, write,
              resources_for(options, console));
  });
}

void run_convert(const BookgenOptions& options, Console& console) {
  const std::string& format = options.conversion.format;
  const bool is_text = format == "csv" || format == "jsonl" || format == "c";
  if (!is_text && (options.output.empty() || options.output == "-") &&
      File::standard_output().is_terminal()) {
    throw InputError("that format is not for a terminal; name a file with -o");
  }
  Losses losses;
  deliver(options, console,
          [&](const Write& write) { losses = convert_file(options, console, write); });
  for (const std::string& loss : losses) console.note("lost in conversion: " + loss);
}

void run_sample(const BookgenOptions& options, Console& console) {
  const Dialect& dialect = options.dialect;
  const Recipe& recipe = options.recipe;
  const bool searches = recipe.level || recipe.balance.by_outcome;
  const std::size_t memory = options.machine.memory();
  const BookSet books(searches ? shipped_books(dialect.board) : std::vector<std::string>(),
                      dialect.board, memory / 4);
  Solver solver({dialect.board, options.machine.threads(), memory - memory / 4, &books});
  const bool names_parts = recipe.splits && recipe.part.empty();
  Harvest harvest;
  deliver(options, console, [&](const Write& write) {
    std::string text = names_parts ? "position,split\n" : "";
    const auto take = [&](const Moves& moves, const Position& position) {
      const std::string line = format_moves(moves, dialect.board, dialect.zero_based);
      text += (names_parts ? csv_cell(line) + ',' + recipe.splits->part_of(position) : line) + '\n';
      if (text.size() >= 16 * kKiB) write(std::exchange(text, {}));
    };
    harvest = draw_data_set(solver, recipe, console.observer(), take);
    write(text);
  });
  if (harvest.count < recipe.count) {
    throw InputError(fmt::format("found only {} distinct positions at those plies, not {}",
                                 harvest.count, recipe.count));
  }
  if (!harvest.is_even)
    console.note("some kinds of position are too rare to balance, so others took their place");
}

}  // namespace fourfold::core
