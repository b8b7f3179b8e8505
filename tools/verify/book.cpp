#include <unistd.h>

#include "checking/verify/check_book.hpp"
#include "plumbing/base/format.hpp"
#include "verify.hpp"

namespace fourfold::core {
namespace {

/// With less, more passes would cost much time and save little memory.
constexpr std::size_t kLeastForPositions = 8 * kMiB;

/// In the working folder, since a book often lies where its user cannot write.
std::string choose_journal(const VerifyOptions& options, std::size_t book, Console& console) {
  if (!options.journal.empty())
    return options.journal + (book > 0 ? fmt::format(".{}", book + 1) : "");
  if (options.book_sample != kWholePly || options.checks.certify) return "";
  if (access(".", W_OK) != 0) {
    console.note("this folder is read-only, so the run cannot be resumed; --journal names a file");
    return "";
  }
  const Shard shard = options.checks.shard;
  return std::filesystem::path(options.books[book]).filename().string() +
         (shard.count > 1 ? fmt::format(".{}-of-{}", shard.number, shard.count) : "") +
         ".verifying";
}

void verify_one_book(const VerifyOptions& options, std::size_t number, Console& console,
                     Results& results) {
  const std::size_t memory = options.machine.memory() / (options.checks.certify ? 2 : 1);
  const int threads = options.machine.threads();
  auto file = std::make_unique<FileContents>(options.books[number]);
  const std::string place = options.books.size() > 1 ? file->name() + ": " : "";
  const bool is_strategy = looks_like_strategy(file->bytes());
  BookChecks checks{
      .sample = options.book_sample,
      .seed = options.checks.sampling.seed,
      .shard = options.checks.shard,
      .resources = {threads, usable_memory() - options.machine.memory(), console.observer()},
      .memory_for_positions = std::max(memory / 2, kLeastForPositions),
      .on_fault =
          [&](Verdict fault) {
            fault.source.insert(0, place);
            if (fault.witness && !is_strategy) fault.witness->book = options.books[number];
            results.add(fault);
          },
      .on_result =
          [&](Summary summary) {
            summary.name.insert(0, place);
            results.add(summary);
          },
      .notify = [&](const std::string& text) { console.note(text); }};
  if (options.checks.certify) checks.memory_for_proof = memory / threads;
  const auto solver_for = [&](Board board, std::size_t bytes) {
    if (options.has_board) require_board(board, options.input.reading.dialect.board, place);
    return Solver({.board = board, .threads = threads, .memory = bytes});
  };
  if (is_strategy) {
    const Strategy strategy = Strategy::decode(*file);
    Solver solver = solver_for(strategy.coverage().board(), memory);
    return check_strategy(strategy, solver, checks);
  }
  const auto book = open_book(std::move(file), memory / 4);
  Solver solver = solver_for(book->board(), memory - memory / 4);
  checks.journal = choose_journal(options, number, console);
  check_book(*book, solver, checks);
}

}  // namespace

void verify_book(const VerifyOptions& options, Console& console, Results& results) {
  for (std::size_t number = 0; number < options.books.size(); ++number)
    verify_one_book(options, number, console, results);
}

}  // namespace fourfold::core
