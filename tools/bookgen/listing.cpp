#include <fmt/core.h>

#include "book/reader.hpp"
#include "bookgen/convert.hpp"
#include "commands.hpp"
#include "notation/moves.hpp"

namespace fourfold {
namespace {

using Write = std::function<void(std::string_view)>;

/// Sends what `produce` writes to standard output, or whole or not at all to the file of `-o`.
void deliver(const BookgenOptions& options, Console& console,
             const std::function<void(const Write&)>& produce) {
  if (options.output.empty() || options.output == "-") {
    File out = File::standard_output();
    produce([&](std::string_view text) { console.deliver(out, text); });
    return;
  }
  ReplacementFile file(options.output);
  produce([&](std::string_view bytes) { file.write(bytes); });
  file.commit();
}

std::string describe_sections(const BookReader& book) {
  std::uint64_t entries = 0;
  std::string lines;
  int ply = book.info().first_ply;
  for (const SectionHeader& section : book.header().sections) {
    const Census& census = section.census;
    entries += section.entries;
    lines += fmt::format("ply {}: {} won, {} drawn, {} lost; {} entries in {} bytes\n", ply++,
                         census.won, census.drawn, census.lost, section.entries, section.bytes);
  }
  return fmt::format(
      "entries: {} (unfinished positions, up to mirror image)\nsize: {} bytes, {:.3f} an entry\n"
      "results for the first player, counting mirror images and finished games:\n{}",
      entries, book.file_bytes(),
      static_cast<double>(book.file_bytes()) / std::max(static_cast<double>(entries), 1.0), lines);
}

}  // namespace

void run_info(const BookgenOptions& options, Console& console) {
  const auto book = open_book(options.files[0]);
  const BookInfo& info = book->info();
  std::string text = fmt::format(
      "format: {}\nboard: {}\nroot: {}\nplies: {}..{}\nscores: {}{}{}\n", info.format,
      book->board().name(), format_position(info.coverage.root, options.dialect.zero_based),
      info.first_ply, info.coverage.ply, info.coverage.weak ? "weak" : "exact",
      info.imported ? ", imported" : "", info.complete ? "" : ", with gaps");
  if (const auto* ours = dynamic_cast<const BookReader*>(book.get())) {
    ours->check_integrity();
    text += describe_sections(*ours);
  }
  deliver(options, console, [&](const Write& write) { write(text); });
}

void run_dump(const BookgenOptions& options, Console& console) {
  const auto book = open_book(options.files[0], options.machine.memory());
  deliver(options, console, [&](const Write& write) {
    dump_book(*book, options.dialect.zero_based, write, resources_for(options, console));
  });
}

void run_convert(const BookgenOptions& options, Console& console) {
  const bool is_text = options.format == "csv" || options.format == "jsonl";
  if (!is_text && (options.output.empty() || options.output == "-") &&
      File::standard_output().is_terminal()) {
    throw InputError("that format is not for a terminal; name a file with -o");
  }
  const auto book = open_book(options.files[0], options.machine.memory());
  std::vector<std::string> losses;
  deliver(options, console, [&](const Write& write) {
    losses = convert_book(*book, options.format, write, resources_for(options, console));
  });
  for (const std::string& loss : losses) console.note("lost in conversion: " + loss);
}

void run_sample(const BookgenOptions& options, Console& console) {
  Sampler sampler = options.sample.sampler(options.dialect.board);
  std::uint64_t drawn = 0;
  deliver(options, console, [&](const Write& write) {
    std::string text;
    for (; drawn < options.count; ++drawn) {
      const auto moves = sampler.next();
      if (!moves) break;
      text += format_moves(*moves, options.dialect.board, options.dialect.zero_based) + '\n';
      if (text.size() >= 16 * kKiB) write(std::exchange(text, {}));
      console.show({"sampling", drawn, options.count});
    }
    write(text);
  });
  if (drawn < options.count) {
    throw InputError(fmt::format("found only {} distinct positions at those plies, not {}", drawn,
                                 options.count));
  }
}

}  // namespace fourfold
