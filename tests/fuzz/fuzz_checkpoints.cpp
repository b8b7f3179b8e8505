#include "fuzz/fuzzing.hpp"
#include "long_solve/tracking/open_tests.hpp"

namespace fourfold::core {

void fuzz(const std::string& bytes) {
  using checkpoint::Snapshot;
  const Snapshot snapshot = Snapshot::decode(bytes);
  expect(Snapshot::decode(snapshot.encode()).encode() == snapshot.encode());

  // The open tests of a file need not make a tree.
  std::vector<ActiveTest> places;
  for (const checkpoint::OpenTest& test : snapshot.open) places.push_back({test, 1});
  OpenTests open(true);
  open.place(0, places);
  for (const checkpoint::Result& result : snapshot.results) open.close(result);
  for (const checkpoint::OpenTest& test : open.all())
    expect(open.busiest_path(test.test).at(0).test == test.test);
}

}  // namespace fourfold::core
