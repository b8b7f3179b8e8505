#include "books/book/choose_strategy.hpp"
#include "books/bookgen/merge.hpp"
#include "books/bookgen/parts.hpp"
#include "books/bookgen/table_import.hpp"
#include "commands.hpp"
#include "plumbing/jobs/mpi/messages.hpp"
#include "plumbing/jobs/mpi/ranks.hpp"
#include "plumbing/system/overwriting.hpp"

int main(int argc, char** argv) {
  using namespace fourfold::core;
  Console console("bookgen");
  work_guard().is_foreign_book = looks_like_book;
  console.add_remedies({{kBookOfOtherBoard, "; --board sets the size"},
                        {kRowsOfOtherBoard, "; --board sets the size"},
                        {kTooManyPositions, "; lower --ply, or take a part with --from or --shard"},
                        {kUnfinishedPart, "; run its --shard command again"},
                        {kMixedKinds, "; --weak joins their outcomes"},
                        {kUnevenRoots, "; --ply cuts it to one"},
                        {kContradiction, "; `verify --book` checks a book"},
                        {kNoRanks, "; --shard needs no MPI"}});
  console.add_remedies(input_remedies());
  const int exit_code = console.run([&] {
    if (const auto options = parse_options(argc, argv, console))
      options->command(*options, console);
  });
  mpi::close(exit_code);
  return exit_code;
}
