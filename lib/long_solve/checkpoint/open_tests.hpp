#pragma once

#include <map>

#include "long_solve/checkpoint/work.hpp"

namespace fourfold::core::checkpoint {

/// An open test, and the threads that are at work in it.
struct Presence {
  OpenTest open;
  int threads = 0;
  /// The part of the test's nodes that the one who is told has yet to hear of.
  std::uint64_t new_nodes = 0;
};

/// The top of the search's tree: the tests that are begun, and who is in them. A *party* is a
/// thread of this process, or another process with all its threads.
class OpenTests {
 public:
  /// Unless it `keeps_idle` ones, a test is forgotten when the last thread leaves it.
  explicit OpenTests(bool keeps_idle) : keeps_idle_(keeps_idle) {}

  /// Says where a party now is, instead of where it was.
  void place(int party, std::vector<Presence> places);
  /// Forgets the position's tests that are now decided, and returns their nodes.
  std::uint64_t close(const std::string& position, const Known& known);

  /// Null if the test is not begun.
  [[nodiscard]] const OpenTest* find(const Test& test) const;
  [[nodiscard]] int threads_in(const Test& test, int except_party) const;

  /// Those that a search may still come back to.
  std::vector<OpenTest> all();
  /// What a party needs to be told: the tests that others are in, and if wanted the idle ones too.
  std::vector<Presence> tell(int party, bool with_idle);

 private:
  [[nodiscard]] int threads_of(int party, const Test& test) const;
  void sweep();

  bool keeps_idle_;
  std::map<Test, Presence> tests_;
  std::map<int, std::map<Test, int>> threads_by_party_;
  std::size_t size_after_sweep_ = 0;
};

}  // namespace fourfold::core::checkpoint
