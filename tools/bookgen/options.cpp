#include "options.hpp"

#include "commands.hpp"
#include "game/play/choose_move.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

using Command = decltype(BookgenOptions::command);

constexpr const char* kExamples = R"(  bookgen --board 6x5 --ply 8 -o 6x5.book
  bookgen --ply 14 --dry-run
  bookgen --board 8x6 --side second --weak --cost 1000000 -o 8x6.book
  bookgen --from 3452661 --ply 11 -o line.book
  mpirun -n 8 --bind-to none bookgen --ply 14 -o 7x6.book
  bookgen --ply 14 --shard 3/64 -o part3 ; bookgen merge part* -o 7x6.book
  bookgen convert 7x6.book --to pons -o pons.book
  bookgen convert 7x6.book --to c --side first -o strategy.h
  bookgen sample --count 1000 --plies 14..30 --seed 7
After any interruption, the same command continues where it stopped.)";

void add_generation_options(CommandLine& command_line, BookgenOptions& options) {
  command_line.option(
      "--ply", "N", "Cover every position of at most N stones",
      [&](const std::string& text) { options.ply = parse_int(text, 0, Board::kMaxBits); });
  command_line.option("-o,--output", "FILE", "Where to write", options.output);
  command_line.repeatable_option(
      "--from", "MOVES|FILE", "Only positions that follow from this one, or from those in a file",
      [&](const std::string& text) { options.roots.push_back(text.empty() ? "start" : text); });
  command_line.option("--cost", "N", "Keep only what takes a fresh solver more than N nodes",
                      [&](const std::string& text) { options.cost = parse_count(text, 1); });
  command_line.option(
      "--side", "first|second|both", "Whose moves a strategy or a book by cost holds",
      [&](const std::string& text) {
        options.conversion.sides = parse_choice<Sides>(
            text, {{"first", Sides::kFirst}, {"second", Sides::kSecond}, {"both", Sides::kBoth}});
      });
  command_line.flag("-w,--weak", "Win, draw or loss only", options.weak);
  command_line.repeatable_option("-b,--book", "FILE",
                                 "Reuse what this book knows, after checking a sample",
                                 [&](const std::string& path) {
                                   if (!path.empty()) options.books.push_back(path);
                                 });
  command_line.flag("--dry-run", "Count the positions, and estimate time, memory and size",
                    [&] { options.command = run_dry; });
  command_line.option("--shard", "I/N", "Do the I-th of N parts, for `merge` to join",
                      [&](const std::string& text) { options.shard = parse_shard(text); });
  add_board_options(command_line, options.dialect);
}

void add_sample_options(CommandLine& command, Recipe& recipe) {
  command.option("--count", "N", "How many",
                 [&](const std::string& text) { recipe.count = parse_count(text, 1); });
  add_sampling_options(command, recipe.sampling);
  command.option(
      "--level", "0..10", "Draw from games of players of this strength",
      [&](const std::string& text) { recipe.level = parse_int(text, 0, kPerfectLevel); });
  command.flag("--unforced", "Only positions with a real choice of moves", recipe.is_unforced);
  command.flag("--unique", "No position twice, up to mirror image; this is the default", [] {});
  command.option("--balance", "outcome,ply", "As many of each outcome, of each ply, or of both",
                 [&](const std::string& text) { recipe.balance = Balance::parse(text); });
  command.option("--split", "NAME=SHARE,...", "Write csv with each position's part, for any seed",
                 [&](const std::string& text) { recipe.splits.emplace(text); });
  command.option("--part", "NAME", "Draw only positions of this part of --split", recipe.part);
}

void require(bool condition, const char* complaint) {
  if (!condition) throw InputError(std::string(complaint) + "; see --help");
}

void check_usage(const CommandLine& command_line, const BookgenOptions& options, bool has_format) {
  const Command command = options.command;
  if (command == run_generate || command == run_dry) {
    require(options.cost > 0 || !options.conversion.sides, "--side needs --cost");
    require(options.ply || options.conversion.sides, "--ply is required");
    require(
        options.cost == 0 || !options.shard,
        "--cost cannot go with --shard; merge the shards of the full book, and give that by -b");
    require(command == run_dry || !options.output.empty(), "-o is required");
  } else {
    for (const char* name : {"--from", "--book", "--dry-run", "--shard", "--cost"}) {
      if (command_line.has(name))
        throw InputError(fmt::format("{} is only for generating a book", name));
    }
    require(!options.ply || command == run_convert,
            "--ply is only for generating or converting a book");
    require(!options.conversion.sides || command == run_convert,
            "--side is only for generating or converting a book");
    require(!options.weak || command == run_convert || command == run_merge,
            "--weak is only for generating, converting or merging books");
  }
  if (command == run_generate || command == run_merge) {
    require(options.output != "-", "a book must go to a file");
  }
  if (command == run_merge)
    require(!options.files.empty() && !options.output.empty(),
            "merge needs parts or books, and -o");
  if (command == run_info || command == run_dump || command == run_convert) {
    require(options.files.size() == 1, "name one book");
  }
  if (command == run_convert) {
    const std::string& format = options.conversion.format;
    require(has_format || options.ply || options.weak, "--to is required");
    require(!options.conversion.sides || format == "strategy" || format == "c",
            "--side is for --to strategy and --to c");
  }
  if (command == run_sample) require(options.recipe.count > 0, "--count is required");
}

}  // namespace

std::optional<BookgenOptions> parse_options(int argc, char** argv, Console& console) {
  BookgenOptions options{.command = run_generate};
  CommandLine command_line("bookgen", "Generate, inspect and convert Connect-4 opening books.",
                           kExamples);
  add_generation_options(command_line, options);
  options.input.add_reading_flags(command_line);
  options.machine.add_to(command_line, console);
  command_line.group("Options");

  std::vector<std::pair<CommandLine, Command>> subcommands;
  const auto add = [&](const char* name, Command command, const char* summary) {
    return subcommands.emplace_back(command_line.subcommand(name, summary), command).first;
  };
  add("info", run_info, "Check a book's checksums and describe it")
      .arguments("FILE", "The book", options.files);
  add("dump", run_dump, "Print a `position score` line for each entry")
      .arguments("FILE", "The book", options.files);
  add("merge", run_merge,
      "Join the parts of --shard runs, or whole books, into the book given by -o")
      .arguments("FILE", "The parts or books", options.files);

  CommandLine convert = add("convert", run_convert,
                            "Write a book in another format or cut down by --ply or --weak, to -o");
  convert.arguments("FILE", "The book, its export, or a strategy", options.files);
  const std::string formats = fmt::to_string(fmt::join(kConversionFormats, ", "));
  convert.option("--to", "FORMAT", formats, [&](const std::string& text) {
    options.conversion.format = kConversionFormats[parse_name(text, kConversionFormats)];
  });

  CommandLine sample = add("sample", run_sample, "Print distinct random positions");
  add_sample_options(sample, options.recipe);

  if (!command_line.parse(argc, argv)) return std::nullopt;
  for (const auto& [subcommand, command] : subcommands) {
    if (subcommand.was_chosen()) options.command = command;
  }
  check_usage(command_line, options, convert.has("--to"));
  for (const auto& inputs : {options.files, options.books, options.roots})
    refuse_as_output(options.output.empty() ? "-" : options.output, inputs);
  sample.require_with("--part", {"--split"});
  sample.forbid_together("--unforced", {"--all"});
  options.input.reading.dialect = options.dialect;
  options.input.reading.needs_scores = options.command == run_convert;
  options.conversion.ply = options.ply;
  options.conversion.weak = options.weak;
  return options;
}

}  // namespace fourfold::core
