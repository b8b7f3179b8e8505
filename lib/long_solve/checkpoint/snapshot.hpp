#pragma once

// What a long search has done, in terms that suit any game for two players. The section "The file"
// of docs/long-solves.md has its encoding.

#include "plumbing/base/encoding.hpp"

namespace fourfold::core::checkpoint {

/// The question whether a position's score reaches a target.
struct Test {
  std::string position;  ///< A key of the game's own choice, which is never empty.
  int target = 0;

  auto operator<=>(const Test&) const = default;
};

/// A test that has been decided.
struct Result {
  Test test;
  bool reached = false;
  std::uint64_t nodes = 0;
};

/// A test that has been begun and not decided.
struct OpenTest {
  Test test;
  Test parent;  ///< Has no position if the test is the root of its search.
  std::uint64_t nodes = 0;
  std::uint16_t moves = 0;       ///< Those that need a search of their own.
  std::uint16_t moves_left = 0;  ///< Those of them that have not failed yet.
};

void put_item(ByteWriter& out, const Test& test);
void get_item(ByteReader& in, Test& test);
inline auto members(Result& it) { return std::tie(it.test, it.reached, it.nodes); }
inline auto members(OpenTest& it) {
  return std::tie(it.test, it.parent, it.nodes, it.moves, it.moves_left);
}

/// All that a search needs to continue, and what has gone into it.
struct Snapshot {
  std::string job;  ///< Only a job with the same description may continue the work.
  std::uint64_t milliseconds = 0;
  std::uint64_t nodes = 0;
  std::vector<Result> results;  ///< In the order in which they were found.
  std::vector<OpenTest> open;
  int solver_version = 0;  ///< 0 if the file does not tell.

  [[nodiscard]] std::string encode() const;
  /// Throws FormatError.
  static Snapshot decode(std::string_view bytes);
};

}  // namespace fourfold::core::checkpoint
