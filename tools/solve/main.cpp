#include "books/book/book.hpp"
#include "game/notation/drawing.hpp"
#include "other_programs.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/overwriting.hpp"
#include "run.hpp"

namespace fourfold::core {
namespace {

void describe_first_position(const InputOptions& input, std::size_t memory, Console& console) {
  File output = File::standard_output();
  Inputs inputs = input.open(console, memory);
  Record record;
  Arrival arrival = Arrival::kNotYet;
  for (; arrival == Arrival::kNotYet; arrival = inputs.next(record, Wait{50}))
    Console::throw_if_interrupted();
  if (arrival == Arrival::kEnded)
    return console.fail(kExitRefused, "there is no position to describe");

  if (!inputs.account().empty())
    console.deliver(output, fmt::format("{}: {}\n", record.source, inputs.account()));
  if (!record.error.empty()) return console.complain(kExitRefused, record.refusal());
  const Position& position = record.position;
  console.deliver(
      output,
      fmt::format("{}{}\n", draw_board(position, {record.zero_based}),
                  position.is_over()
                      ? "The game is over."
                      : fmt::format("{} to move.", player_name(position.first_player_moves()))));
}

/// `--describe`: prints how each input is read, and draws its first position.
void describe_inputs(const SolveOptions& options, Console& console) {
  console.set_quiet();  // The note on the layout is the output here.
  InputOptions one = options.input;
  one.paths.clear();
  if (!one.positions.empty()) describe_first_position(one, options.machine.memory(), console);
  one.positions.clear();
  for (const std::string& path : options.input.paths_to_read()) {
    one.paths = {path};
    describe_first_position(one, options.machine.memory(), console);
  }
}

void run(const SolveOptions& options, char** argv, Console& console) {
  work_guard().is_foreign_book = looks_like_book;
  if (options.serving.is_wanted) become_server(argv);
  if (options.describe) return describe_inputs(options, console);
  if (is_one_of_ranks(options)) become_rank(argv);
  Session session(options, console);
  run_solve(options, session, console);
}

}  // namespace
}  // namespace fourfold::core

int main(int argc, char** argv) {
  fourfold::core::Console console("solve");
  return console.run([&] {
    if (const auto options = parse_options(argc, argv, console))
      fourfold::core::run(*options, argv, console);
  });
}
