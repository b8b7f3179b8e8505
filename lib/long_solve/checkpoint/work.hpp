#pragma once

// What a long search has done, in terms that suit any game for two players.

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "plumbing/base/bytes.hpp"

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
  int moves = 0;       ///< Those that need a search of their own.
  int moves_left = 0;  ///< Those of them that have not failed yet.

  [[nodiscard]] bool is_root() const { return parent.position.empty(); }
};

/// What results say about one position.
struct Known {
  int lower = std::numeric_limits<int>::min();
  int upper = std::numeric_limits<int>::max();
  std::uint64_t nodes = 0;  ///< What they cost.

  [[nodiscard]] bool decides(int target) const { return lower >= target || upper < target; }
  void add(const Result& result);
};

/// All that a search needs to continue, and what has gone into it.
struct Work {
  double seconds = 0;
  std::uint64_t nodes = 0;
  std::vector<Result> results;  ///< In the order in which they were found.
  std::vector<OpenTest> open;
  bool is_by_other_solver = false;  ///< Then it needs an audit.
};

// The encodings of docs/long-solves.md. The readers throw FormatError.

void write(ByteWriter& out, const std::string& text);
void write(ByteWriter& out, const Test& test);
void write(ByteWriter& out, const Result& result);
void write(ByteWriter& out, const OpenTest& open);
void read(ByteReader& in, std::string& text);
void read(ByteReader& in, Test& test);
void read(ByteReader& in, Result& result);
void read(ByteReader& in, OpenTest& open);

template <class Item>
void write(ByteWriter& out, const std::vector<Item>& items) {
  out.put_varint(items.size());
  for (const Item& item : items) write(out, item);
}

template <class Item>
void read(ByteReader& in, std::vector<Item>& items) {
  for (std::uint64_t left = in.get_varint(); left > 0; --left) read(in, items.emplace_back());
}

}  // namespace fourfold::core::checkpoint
