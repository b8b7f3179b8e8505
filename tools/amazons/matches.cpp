#include "commands.hpp"
#include "plumbing/base/error.hpp"

namespace fourfold::core::amazons {
namespace {

std::string unused_folder() {
  for (int number = 1;; ++number) {
    std::string name = "match-" + std::to_string(number);
    if (std::error_code error; !std::filesystem::exists(name, error)) return name;
  }
}

}  // namespace

void run_match(const Options& options, Console& console) {
  Match match = options.match;
  if (match.contestants[0].command.empty() || match.contestants[1].command.empty())
    throw InputError("match needs --first and --second");
  if (match.resume && options.sgf.empty()) throw InputError("--resume needs --sgf");
  match.contestants[0].seconds = options.limits().seconds;
  match.contestants[1].seconds = options.seconds_of_second.value_or(match.contestants[0].seconds);
  match.size = options.size;
  match.folder = options.sgf.empty() ? unused_folder() : options.sgf;
  console.note("the games go to " + match.folder.string());

  File output = File::standard_output();
  const auto print = [&](const std::string& lines) { console.deliver(output, lines); };
  match.on_game = [&](const std::string& line) { print(line + '\n'); };
  match.observer = console.observer();
  console.add_remedies({{kGameExists, "; use --resume, or another folder"}});
  MatchScore score;
  try {
    play_match(match, score);
  } catch (...) {
    if (score.games() == 0) throw;
    console.note("the games so far are saved in " + match.folder.string());
    print(describe(score));
    throw;
  }
  print(describe(score));
}

}  // namespace fourfold::core::amazons
