#include "books/bookgen/dispatcher.hpp"
#include "fuzz/fuzzing.hpp"

namespace fourfold::core {

void fuzz(const std::string& bytes) {
  ByteReader in(bytes);
  const JobHeader header = decode_job_header(in);
  const std::string written = encode_job_header(header);
  ByteReader again(written);
  expect(decode_job_header(again).job == header.job && !header.job.describe().empty());

  static const Level kLeaves = walk({Position(Board(5, 4)), 3}, {}).back();
  Level leaves = kLeaves;
  LeafScores scores(leaves, header.job.coverage.weak);
  scan_records(in.take(in.remaining()), [&](std::string_view record) {
    for (const LeafResult& result : decode_results(record)) {
      scores.add(result);
      const Bounds known = scores.bounds(result.leaf);
      expect(known.lower <= known.upper);
    }
  });
}

}  // namespace fourfold::core
