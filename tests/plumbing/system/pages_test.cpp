#include "plumbing/system/pages.hpp"

#include <numa.h>
#include <numaif.h>

#include "testing.hpp"

namespace fourfold::core {
namespace {

/// MPOL_DEFAULT means that the pages follow the policy of the process.
int policy_of_new_pages() {
  const Pages pages(1 << 20);
  int policy = -1;
  get_mempolicy(&policy, nullptr, 0, pages.as<void>(), MPOL_F_ADDR);
  return policy;
}

// CTest runs it on its own, since Catch2 2 cannot skip one test of many.
TEST_CASE("shared pages are interleaved unless the user has a policy", "[.][numa]") {
  if (numa_available() < 0) {
    WARN("skipped: this system forbids memory policies");
    return;
  }
  REQUIRE(set_mempolicy(MPOL_BIND, numa_all_nodes_ptr->maskp, numa_all_nodes_ptr->size + 1) == 0);
  CHECK(policy_of_new_pages() == MPOL_DEFAULT);
  REQUIRE(set_mempolicy(MPOL_DEFAULT, nullptr, 0) == 0);
  CHECK(policy_of_new_pages() == MPOL_INTERLEAVE);
}

}  // namespace
}  // namespace fourfold::core
