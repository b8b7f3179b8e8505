#include <fmt/core.h>

#include "cli/machine_options.hpp"
#include "cli/values.hpp"
#include "common/position_options.hpp"
#include "notation/moves.hpp"
#include "verify/check_book.hpp"
#include "verify/check_positions.hpp"

namespace fourfold {
namespace {

constexpr const char* kExamples =
    R"(  verify positions.txt                            lines of `position [score]`
  verify --random 1000 --seed 7 --plies 14..40
  verify --book 7x6.book --sample 2000)";

struct VerifyOptions {
  MachineOptions machine;
  InputOptions input;
  bool weak = false;
  std::optional<std::uint64_t> random;
  SampleOptions sampling;
  std::string book;
  std::uint64_t book_sample = 200;
};

std::optional<VerifyOptions> parse_options(int argc, char** argv, Console& console) {
  VerifyOptions options;
  CommandLine command_line("verify", "Cross-check Connect-4 scores and books.", kExamples);
  options.input.add_to(command_line);
  command_line.flag("-w,--weak", "Compare only win, draw or loss", options.weak);
  command_line.option("--random", "N", "Check N random positions",
                      [&](const std::string& text) { options.random = parse_count(text); });
  options.sampling.add_to(command_line);
  command_line.option("-b,--book", "FILE", "Check a book", options.book);
  command_line.option("--sample", "N|all",
                      "Positions of the book's deepest ply to solve afresh; default: 200",
                      [&](const std::string& text) {
                        options.book_sample = text == "all" ? UINT64_MAX : parse_count(text);
                      });
  options.machine.add_to(command_line, console);
  if (!command_line.parse(argc, argv)) return std::nullopt;

  command_line.forbid_together("--random", {"FILE", "--position", "--book"});
  command_line.forbid_together("--book", {"FILE", "--position", "--weak"});
  command_line.require_with("--sample", {"--book"});
  command_line.require_with("--seed", {"--random", "--book"});
  command_line.require_with("--plies", {"--random"});
  command_line.require_with("--all", {"--random"});
  return options;
}

using Print = std::function<void(const std::string&)>;

void verify_positions(const VerifyOptions& options, Console& console, const Print& print,
                      Tally& tally) {
  const Source random_source{"<random>", options.input.reading.dialect};
  const Dialect& dialect = random_source.dialect;
  Inputs inputs = options.input.open(console);
  std::optional<Sampler> sampler;
  std::uint64_t drawn = 0;
  if (options.random) sampler.emplace(options.sampling.sampler(dialect.board));
  if (!options.random) options.input.greet_if_interactive(console);

  PositionChecks checks{
      .weak = options.weak, .threads = options.machine.threads(), .on_disagreement = print};
  checks.read = [&](RawRecord& raw, const Source*& source, Wait wait) {
    if (!sampler) return inputs.next(raw, source, wait);
    const auto moves = drawn < *options.random ? sampler->next() : std::nullopt;
    if (!moves) return Arrival::kEnded;
    raw = {++drawn, RawRecord::Form::kPosition,
           format_moves(*moves, dialect.board, dialect.zero_based)};
    source = &random_source;
    return Arrival::kReady;
  };
  checks.on_refused = [&](const std::string& text) { console.complain(kExitRefused, text); };
  checks.on_progress = [&](std::uint64_t done) {
    console.show({"checking", done, options.random.value_or(inputs.estimated_total())});
  };
  checks.on_waiting_for_input = [&] { console.rest(); };
  CrossChecker checker(dialect.board, checks.threads, options.machine.memory());
  check_positions(checker, checks, tally);

  if (drawn < options.random.value_or(0))
    console.note(fmt::format("found only {} distinct positions at those plies", drawn));
  if (!options.random && tally.without_expected > 0) {
    print(fmt::format("expected score: skipped for {} positions that have none",
                      tally.without_expected));
  }
}

void verify_book(const VerifyOptions& options, Console& console, const Print& print, Tally& tally) {
  const std::size_t memory = options.machine.memory();
  const auto book = open_book(options.book, memory / 4);
  Solver solver({.board = book->board(),
                 .threads = options.machine.threads(),
                 .memory = memory - memory / 4});
  const auto report = [&](const BookCheck& check) {
    tally.passed += check.passed;
    tally.failed += check.failed;
    print(check.passed + check.failed == 0
              ? fmt::format("{}: skipped ({})", check.name, check.remark)
              : fmt::format("{}: {} right, {} wrong ({})", check.name, check.passed, check.failed,
                            check.remark));
  };
  check_book(*book, solver,
             {options.book_sample,
              options.sampling.seed,
              {options.machine.threads(), usable_memory() - memory, console.observer()},
              print,
              report});
}

void run(const VerifyOptions& options, Console& console) {
  File out = File::standard_output();
  const Print print = [&](const std::string& line) {
    console.clear_progress();
    out.write(line + '\n');
  };
  Tally tally;
  const auto print_tally = [&] {
    print(fmt::format("{} passed, {} failed", tally.passed, tally.failed));
  };
  try {
    (options.book.empty() ? verify_positions : verify_book)(options, console, print, tally);
  } catch (const Interrupted&) {
    print_tally();
    throw;
  }
  print_tally();
  if (tally.failed > 0) console.raise_exit_code(kExitWrongResult);
  if (tally.passed + tally.failed == 0) console.fail(kExitRefused, "there was nothing to check");
}

}  // namespace
}  // namespace fourfold

int main(int argc, char** argv) {
  fourfold::Console console("verify");
  return console.run([&] {
    if (const auto options = fourfold::parse_options(argc, argv, console))
      fourfold::run(*options, console);
  });
}
