#include "books/book/book.hpp"
#include "describe.hpp"
#include "other_programs.hpp"
#include "plumbing/system/finished_work.hpp"
#include "run.hpp"

namespace fourfold::core {
namespace {

void run(const SolveOptions& options, char** argv, Console& console) {
  work_guard().is_foreign_book = looks_like_book;
  if (options.serving.is_wanted) become_server(argv);
  if (options.describe) return describe_inputs(options, console);
  if (is_one_of_ranks(options)) become_rank(argv);
  Session session(options);
  Supervisor supervisor(options, session.tracked, console);
  run_solve(options, session, supervisor, console);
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
