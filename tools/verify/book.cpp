#include <fmt/core.h>
#include <unistd.h>

#include "commands.hpp"
#include "verify/check_book.hpp"

namespace fourfold {
namespace {

/// In the working folder, since a book often lies where its user cannot write.
std::string choose_journal(const VerifyOptions& options, Console& console) {
  if (!options.journal.empty() || options.book_sample != kWholePly) return options.journal;
  if (access(".", W_OK) != 0) {
    console.note("this folder is read-only, so the run cannot be resumed; --journal names a file");
    return "";
  }
  const Shard shard = options.shard;
  return std::filesystem::path(options.book).filename().string() +
         (shard.count > 1 ? fmt::format(".{}-of-{}", shard.number, shard.count) : "") +
         ".verifying";
}

}  // namespace

void verify_book(const VerifyOptions& options, Console& console, Results& results) {
  const std::size_t memory = options.machine.memory();
  const int threads = options.machine.threads();
  const auto book = open_book(options.book, memory / 4);
  Solver solver({.board = book->board(), .threads = threads, .memory = memory - memory / 4});
  check_book(*book, solver,
             {.sample = options.book_sample,
              .seed = options.sampling.seed,
              .shard = options.shard,
              .journal = choose_journal(options, console),
              .resources = {threads, usable_memory() - memory, console.observer()},
              .on_fault = [&](const Verdict& fault) { results.add(fault); },
              .on_result = [&](const Summary& summary) { results.add(summary); },
              .notify = [&](const std::string& text) { console.note(text); }});
}

}  // namespace fourfold
