#include <algorithm>

#include "books/book/rank.hpp"
#include "commands.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/child_process.hpp"

namespace fourfold::core {
namespace {

std::size_t book_cache(const BookgenOptions& options) {
  return options.books.empty() ? 0 : options.machine.memory() / 4;
}

void mention_shipped_book(const BookgenOptions& options, const BookJob& job, Console& console) {
  const auto paths = shipped_books(job.coverage.board());
  if (paths.empty() || options.conversion.sides) return;
  const auto is_shipped = [&](const std::string& given) {
    std::error_code error;
    return std::filesystem::equivalent(given, paths[0], error);
  };
  if (is_shipped(options.output) || std::ranges::any_of(options.books, is_shipped)) return;
  const BookInfo info = open_book(paths[0], 0)->info();
  if (info.complete && info.coverage.is_whole() && info.coverage.ply >= job.coverage.ply) {
    console.note(fmt::format(
        "the shipped book has these positions, and would save most of the search: add -b {}",
        shell_word(paths[0])));
  }
}

}  // namespace

void read_positions(const std::string& path, const BookgenOptions& options, Console& console,
                    const std::function<void(const Record&, const Moves&)>& visit) {
  Inputs inputs({}, {path}, options.input.read_options(),
                {.notify = [&](const std::string& text) { console.note(text); },
                 .heartbeat = Console::throw_if_interrupted});
  Record record;
  for (std::uint64_t count = 0;;) {
    const Arrival arrival = inputs.next(record, std::chrono::milliseconds(20));
    if (arrival == Arrival::kEnded) return;
    if (count % 4096 == 0) console.show({"reading", count, inputs.estimated_total()});
    if (arrival != Arrival::kReady) continue;
    ++count;
    if (!record.error.empty()) throw InputError(record.refusal());
    try {
      visit(record, record.moves().value_or(Moves()));
    } catch (const InputError& error) {
      throw InputError(error.problem().after(fmt::format("{}:{}: ", record.source, record.line)));
    }
  }
}

BookJob job_of(const BookgenOptions& options, Console& console) {
  const int ply = std::min(options.ply.value_or(kDeepestRankedPly), options.dialect.board.cells());
  if (options.cost > 0 && ply > kDeepestRankedPly)
    throw InputError(fmt::format("a book by cost goes to ply {} at most", kDeepestRankedPly));
  std::vector<Root> roots;
  const auto add = [&](const Record& root, const Moves& moves) {
    if (root.position.is_over()) throw InputError("--from: that game is over");
    if (ply < root.position.stones()) {
      throw InputError(
          fmt::format("--ply counts all stones, so it must be at least the {} of --from",
                      root.position.stones()));
    }
    if (roots.size() == Coverage::kMostRoots)
      throw InputError(fmt::format("--from takes at most {} roots", Coverage::kMostRoots));
    roots.push_back({root.position, ply, moves});
  };
  for (const std::string& text : options.roots) {
    const Record root = read_position(text, options.input.read_options());
    if (root.error.empty()) {
      add(root, root.moves().value_or(Moves()));
    } else if (std::error_code error; text == "-" || std::filesystem::exists(text, error)) {
      const std::size_t before = roots.size();
      read_positions(text, options, console, add);
      if (roots.size() == before)
        throw InputError("--from: " + printable(text) + " has no position");
    } else if (text.find_first_of("./") != std::string::npos) {
      throw InputError(fmt::format("--from: there is no file {}, and as a position: {}",
                                   quote(text), root.error));
    } else {
      throw InputError("--from: " + root.error);
    }
  }
  if (roots.empty()) roots.push_back({Position(options.dialect.board), ply});
  return {{std::move(roots), options.weak}, options.shard.value_or(Shard{})};
}

BookSet books_to_reuse(const BookgenOptions& options, const BookJob& job, Console& console) {
  mention_shipped_book(options, job, console);
  return {options.books, options.dialect.board, book_cache(options)};
}

SolverOptions solver_options(const BookgenOptions& options) {
  return {.board = options.dialect.board,
          .threads = options.machine.threads(),
          .memory = options.machine.memory() - book_cache(options)};
}

}  // namespace fourfold::core
