#include "books/bookgen/parts.hpp"

#include "plumbing/base/compression.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kResultsPerPartRecord = 65536;
constexpr int kPartZstdLevel = 3;

JobHeader split_part(std::string_view bytes, std::vector<std::string_view>& records) {
  const bool is_journal = bytes.starts_with(kJournalSignature.magic());
  ByteReader in(bytes);
  JobHeader header = decode_job_header(in, is_journal ? kJournalSignature : kPartSignature);
  const RecordScan scan = scan_records(bytes.substr(in.offset()),
                                       [&](std::string_view record) { records.push_back(record); });
  const bool is_finished = is_journal
                               ? header.ranges.empty() && !records.empty() && records.back().empty()
                               : !records.empty() && records.size() == header.ranges.size();
  if (!is_finished || scan.damaged_stretches > 0 || scan.sound_bytes != in.remaining())
    throw FormatError("it is unfinished or damaged", kUnfinishedPart);
  return header;
}

}  // namespace

std::string encode_part(const JobHeader& header, const Level& leaves) {
  std::string bytes = encode_job_header(header, kPartSignature);
  std::size_t leaf = 0;
  for (const KeyRange& range : header.ranges) {
    std::string scores;
    for (const std::size_t end = leaves.keys().count_below(range.end); leaf < end; ++leaf)
      scores += static_cast<char>(leaves.score(leaf).value());
    bytes += encode_record(compress(scores, kPartZstdLevel));
  }
  return bytes;
}

std::string finish_as_part(const Journal& journal, const Leaves& schedule,
                           const LeafScores& scores) {
  std::string bytes = journal.header_bytes();
  std::vector<LeafResult> results;
  for (std::size_t turn = 0; turn < schedule.size(); ++turn) {
    results.push_back({schedule[turn], scores.bounds(schedule[turn])});
    if (results.size() == kResultsPerPartRecord || turn + 1 == schedule.size()) {
      bytes += encode_record(encode_results(results));
      results.clear();
    }
  }
  return bytes + encode_record("");
}

Part::Part(const std::string& path)
    : file_(std::make_unique<FileContents>(path)), header_(naming_damage(name(), "part file", [&] {
        return split_part(file_->bytes(), records_);
      })) {}

void Part::read_range(std::size_t range, Level& leaves) const {
  const Coverage& coverage = header_.job.coverage;
  const int largest_score = coverage.weak ? 1 : win_score(coverage.board(), 0);
  std::size_t leaf = leaves.keys().count_below(header_.ranges[range].first);
  const std::size_t size = leaves.keys().count_below(header_.ranges[range].end) - leaf;
  naming_damage(name(), "part file", [&] {
    const std::string scores = decompress(records_[range], size);
    ByteReader in(scores);
    for (const std::size_t end = leaf + size; leaf < end; ++leaf) {
      const int score = in.get_signed_byte();
      if (std::abs(score) > largest_score) throw FormatError("a score in it is impossible");
      if (leaves.score(leaf).value_or(score) != score)
        throw FormatError("its results contradict those of another");
      leaves.set_score(leaf, score);
    }
  });
}

void Part::read_all(Level& leaves, LeafScores& scores) const {
  for (std::size_t range = 0; range < header_.ranges.size(); ++range) read_range(range, leaves);
  if (!header_.ranges.empty()) return;
  naming_damage(name(), "part file", [&] {
    for (const std::string_view record : records_) {
      for (const LeafResult& result : decode_results(record)) scores.add(result);
    }
  });
}

}  // namespace fourfold::core
