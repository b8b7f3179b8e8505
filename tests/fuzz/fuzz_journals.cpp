#include "bookgen/dispatcher.hpp"
#include "fuzz/fuzzing.hpp"

namespace fourfold {

void fuzz(const std::string& bytes) {
  ByteReader in(bytes);
  const JournalHeader header = decode_journal_header(in);
  const std::string written = encode_journal_header(header);
  ByteReader again(written);
  expect(decode_journal_header(again).job.same_as(header.job) && !header.job.describe().empty());

  static const Level kLeaves = walk({Position(Board(5, 4)), 3}, {}).back();
  Level leaves = kLeaves;
  LeafScores scores(leaves, header.job.coverage.weak);
  read_records(in, [&](const Finding& finding) {
    scores.add(finding);
    const Bounds known = scores.bounds(finding.leaf);
    expect(known.lower <= known.upper);
  });
}

}  // namespace fourfold
