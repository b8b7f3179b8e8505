#include "verify.hpp"

#include <unistd.h>

#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// `solve` from the folder that this program was started from, with any prefix that it has.
std::string solve_beside(std::string program) {
  constexpr std::string_view kOwnName = "verify";
  if (!program.ends_with(kOwnName)) return "solve";
  return program.replace(program.size() - kOwnName.size(), kOwnName.size(), "solve");
}

/// The file is named after its contents, so it replaces no other.
std::string save_sequence(const std::vector<std::string>& sequence) {
  std::string lines;
  for (const std::string& line : sequence) lines += line + '\n';
  std::string path = fmt::format("sequence-{:08x}.txt", crc32_of(lines));
  if (access(".", W_OK) != 0) path = std::filesystem::temp_directory_path() / path;
  ReplacementFile(path).commit(lines);
  return path;
}

std::string flags_of_check(const VerifyOptions& options, const Witness& witness) {
  const EngineOptions& engine = options.checks.engine;
  std::string flags =
      options.checks.weak || (witness.expected && witness.expected->weak) ? " --weak" : "";
  if (witness.engine.empty()) return options.checks.certify ? flags + " --certify" : flags;
  if (engine.gives_moves) flags += engine.is_graded ? " --grade" : " --best-move";
  if (engine.timeout != EngineOptions::kUsualTimeout)
    flags += fmt::format(" --timeout {}", engine.timeout);
  return flags + " --engine " + shell_word(witness.engine);
}

}  // namespace

std::string command_to_reproduce(const VerifyOptions& options, const Witness& witness) {
  const Board board = witness.position.board();
  const std::string on_board = board_flags(board);
  const std::string position = " -p " + shell_word(witness.text);
  if (!options.books.empty()) {
    const std::string solve = shell_word(solve_beside(options.program)) + on_board + position;
    if (witness.book.empty()) return solve + " -a --no-book";
    return solve + " -b " + shell_word(witness.book) + "; " + solve + " --no-book";
  }
  const std::string verify = shell_word(options.program) + on_board;
  const std::string flags = flags_of_check(options, witness);
  if (!witness.sequence.empty())
    return verify + ' ' + shell_word(save_sequence(witness.sequence)) + " --threads 1" + flags;
  if (!witness.expected) return verify + position + flags;
  return "echo " + shell_word(input_line(witness.text, witness.expected)) + " | " + verify + flags;
}

}  // namespace fourfold::core
