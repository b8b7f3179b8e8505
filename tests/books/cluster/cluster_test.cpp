// What needs no launcher. tests/tools/test_cluster.py runs real ranks.

#include "books/cluster/cluster.hpp"

#include "testing.hpp"

namespace fourfold::core {
namespace {

TEST_CASE("a process that no launcher has started works alone", "[cluster]") {
  const Ranks ranks = meet_for_book({{Position(Board(5, 4)), 6}}, false);
  CHECK(ranks.rank == 0);
  CHECK(ranks.size == 1);
}

}  // namespace
}  // namespace fourfold::core
