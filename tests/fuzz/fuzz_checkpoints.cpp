#include "fuzz/fuzzing.hpp"
#include "long_solve/checkpoint/checkpoint_file.hpp"
#include "long_solve/checkpoint/nodes_left.hpp"
#include "long_solve/checkpoint/tracker.hpp"

namespace fourfold::core {

void fuzz(const std::string& bytes) {
  const checkpoint::Job job{"job",
                            [](const checkpoint::Test& test) { return !test.position.empty(); }};
  checkpoint::Tracker tracker(1, true);
  tracker.resume(checkpoint::decode(job, FileContents("checkpoint", bytes)));
  const checkpoint::Work work = tracker.work();
  for (const checkpoint::OpenTest& open : work.open)
    expect(checkpoint::estimate_nodes_left(work.open, open.test) >= 0);
  const FileContents again("checkpoint", checkpoint::encode(job, work));
  expect(checkpoint::decode(job, again).results.size() == work.results.size());
}

}  // namespace fourfold::core
