#include "bookgen/parts.hpp"

#include <fmt/format.h>

#include <map>

#include "book/writer.hpp"

namespace fourfold {
namespace {

constexpr std::size_t kFindingsPerRecord = 65536;
constexpr std::size_t kMostNamed = 20;

/// Visits a part's findings, and returns its job.
Job read_part(const std::string& path, const std::function<void(const Finding&)>& visit) {
  const FileContents file(path);
  return naming_damage(file.name(), "part file", [&] {
    ByteReader in(file.bytes());
    const Job job = decode_journal_header(in).job;
    if (!read_records(in, visit) || in.remaining() > 0) {
      throw FormatError("it is unfinished or damaged; run its --shard command again");
    }
    return job;
  });
}

Job job_of_all(const std::vector<std::string>& paths) {
  std::map<std::uint32_t, std::string> by_number;
  std::optional<Job> first;
  for (const std::string& path : paths) {
    const Job job = read_part(path, [](const Finding&) {});
    if (!first) first = job;
    if (!first->same_as({job.coverage, {first->shard.number, job.shard.count}})) {
      throw InputError(fmt::format("{} is from another job: it is {}, but {} is {}", path,
                                   job.describe(), paths.front(), first->describe()));
    }
    if (const auto [earlier, is_new] = by_number.emplace(job.shard.number, path); !is_new) {
      throw InputError(fmt::format("part {}/{} is repeated: {} and {}", job.shard.number,
                                   job.shard.count, earlier->second, path));
    }
  }
  const std::uint32_t count = first.value().shard.count;
  std::vector<std::string> missing;
  for (std::uint64_t number = 1; number <= count && missing.size() < kMostNamed; ++number) {
    if (!by_number.contains(number)) missing.push_back(fmt::format("{}/{}", number, count));
  }
  if (missing.empty()) return *first;
  throw InputError(fmt::format("missing part {}{}", fmt::join(missing, ", "),
                               count - by_number.size() > missing.size() ? " and more" : ""));
}

}  // namespace

std::string encode_part(const Job& job, const Schedule& schedule, const LeafScores& scores) {
  std::string bytes = encode_journal_header({job});
  std::vector<Finding> findings;
  for (std::size_t turn = 0; turn < schedule.size(); ++turn) {
    findings.push_back({schedule.leaf(turn), scores.bounds(schedule.leaf(turn))});
    if (findings.size() == kFindingsPerRecord || turn + 1 == schedule.size()) {
      bytes += encode_record(findings);
      findings.clear();
    }
  }
  return bytes + encode_record({});
}

std::uint64_t merge_parts(const std::vector<std::string>& paths, const std::string& output,
                          const Resources& resources) {
  const Coverage coverage = job_of_all(paths).coverage;
  ReplacementFile book(output);
  std::vector<Level> levels = walk(coverage, resources);
  LeafScores scores(levels.back(), coverage.weak);
  for (const std::string& path : paths) {
    read_part(path, [&](const Finding& finding) { scores.add(finding); });
  }
  back_up(levels, coverage.weak, resources);
  for (std::uint64_t leaf = 0; leaf < levels.back().size(); ++leaf) {
    if (!scores.is_settled(leaf)) {
      throw InputError("the parts leave positions unsolved, as when different releases made them");
    }
  }
  const std::string bytes = encode_book(coverage, levels, Origin::kSolved, resources);
  book.write(bytes);
  book.commit();
  return bytes.size();
}

}  // namespace fourfold
