#include <algorithm>
#include <map>
#include <span>

#include "books/bookgen/assembler.hpp"
#include "books/bookgen/generate.hpp"
#include "books/bookgen/merge.hpp"
#include "books/bookgen/parts.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kMostNamed = 20;

void require_one_whole_job(const std::vector<Part>& parts) {
  const BookJob& first = parts.front().header().job;
  std::map<std::uint32_t, std::string> by_number;
  for (const Part& part : parts) {
    const BookJob& job = part.header().job;
    if (job.coverage != first.coverage || job.shard.count != first.shard.count) {
      throw InputError(fmt::format("{} is from another job: it is {}, but {} is {}", part.name(),
                                   job.describe(), parts.front().name(), first.describe()));
    }
    if (const auto [earlier, is_new] = by_number.emplace(job.shard.number, part.name()); !is_new) {
      throw InputError(fmt::format("part {}/{} is repeated: {} and {}", job.shard.number,
                                   job.shard.count, earlier->second, part.name()));
    }
  }
  const std::uint32_t count = first.shard.count;
  std::vector<std::string> missing;
  for (std::uint64_t number = 1; number <= count && missing.size() < kMostNamed; ++number) {
    if (!by_number.contains(number)) missing.push_back(fmt::format("{}/{}", number, count));
  }
  if (missing.empty()) return;
  throw InputError(fmt::format("missing part {}{}", fmt::join(missing, ", "),
                               count - by_number.size() > missing.size() ? " and more" : ""));
}

void tell_of_makers(const std::vector<Part>& parts, const Notify& notify) {
  std::map<std::string, std::string> example_by_maker;
  for (const Part& part : parts) {
    const std::string& release = part.header().release;
    const std::string maker =
        release.empty() ? "an early fourfold" : "fourfold " + printable(release);
    example_by_maker.emplace(fmt::format("{} with search {}", maker, part.header().solver_version),
                             part.name());
  }
  if (example_by_maker.size() == 1) return;
  std::vector<std::string> examples;
  examples.reserve(example_by_maker.size());
  for (const auto& [maker, name] : example_by_maker)
    examples.push_back(fmt::format("{} is by {}", name, maker));
  notify(fmt::format("the parts have different makers: {}", fmt::join(examples, ", and ")));
}

struct Piece {
  KeyRange range;
  const Part* part;
  std::size_t number;
};

/// The parts' ranges in key order, or nothing unless they hold each key once.
std::vector<Piece> fit_together(const std::vector<Part>& parts, const KeyRange& everything) {
  std::vector<Piece> pieces;
  for (const Part& part : parts) {
    for (std::size_t number = 0; number < part.header().ranges.size(); ++number)
      pieces.push_back({part.header().ranges[number], &part, number});
  }
  std::sort(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
    return std::tie(a.range.first, a.range.end) < std::tie(b.range.first, b.range.end);
  });
  HuffmanKey reached = everything.first;
  for (const Piece& piece : pieces) {
    if (std::exchange(reached, piece.range.end) != piece.range.first) return {};
  }
  return reached == everything.end ? pieces : std::vector<Piece>();
}

void merge_in_one_pass(const Merge& merge, const Coverage& coverage, const PlyKeys& keys,
                       const std::vector<Piece>& pieces) {
  // Pieces are taken several at a time where they are too small to keep all threads busy.
  const double piece_size = keys.estimated_size() / static_cast<double>(pieces.size());
  const auto group = static_cast<std::size_t>(1 + 2e5 * merge.resources.threads / (1 + piece_size));
  require_room(Assembler::memory_needed(coverage) + memory_for(keys, piece_size), coverage.ply,
               merge.resources);
  ReplacementFile book(merge.output);
  std::size_t first = 0;
  bool is_in_pass = false;
  Resources resources = merge.resources;
  resources.observer = [&](const Progress& progress) {
    merge.resources.observer(is_in_pass ? Progress{"merging", first, pieces.size()} : progress);
  };
  Assembler assembler(coverage, resources);
  for (is_in_pass = true; first < pieces.size(); first += group) {
    const auto taken = std::span(pieces).subspan(first, std::min(group, pieces.size() - first));
    Level leaves = walk(keys, {{taken.front().range.first, taken.back().range.end}}, resources);
    for (const Piece& piece : taken) piece.part->read_range(piece.number, leaves);
    assembler.add(leaves);
  }
  is_in_pass = false;
  book.commit(assembler.finish());
}

/// Parts of version 1 number their leaves within the whole ply, so all of it is held. Beside later
/// parts, which divide the work differently, they also leave positions to be searched.
void merge_as_whole_job(const Merge& merge, const Coverage& coverage,
                        const std::vector<Part>& parts) {
  Solver solver({.board = coverage.board(),
                 .threads = merge.resources.threads,
                 .memory = merge.table_memory});
  Generation generation{.job = {coverage},
                        .output = merge.output,
                        .resources = merge.resources,
                        .notify = merge.notify};
  generation.recall = [&](Level& leaves, LeafScores& scores) {
    for (const Part& part : parts) part.read_all(leaves, scores);
  };
  generation.solve_all = [&](Dispatcher& dispatcher) {
    if (dispatcher.open_tasks() == 0) return;
    merge.notify(fmt::format(
        "the parts divide the work in different ways, so {} positions are in none; solving those",
        dispatcher.open_tasks()));
    solve_tasks(solver, coverage, dispatcher);
  };
  generate(generation, solver);
}

}  // namespace

bool merge_parts(const Merge& merge) {
  const std::vector<Part> parts(merge.paths.begin(), merge.paths.end());
  require_one_whole_job(parts);
  tell_of_makers(parts, merge.notify);
  const Coverage& coverage = parts.front().header().job.coverage;
  if (is_finished(merge.output, {coverage}, false)) return false;
  const PlyKeys keys(coverage, coverage.ply);
  const std::vector<Piece> pieces = fit_together(parts, keys.everything());
  pieces.empty() ? merge_as_whole_job(merge, coverage, parts)
                 : merge_in_one_pass(merge, coverage, keys, pieces);
  return true;
}

}  // namespace fourfold::core
