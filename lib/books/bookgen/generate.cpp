#include "books/bookgen/generate.hpp"

#include <algorithm>

#include "books/book/reader.hpp"
#include "books/bookgen/assembler.hpp"
#include "books/bookgen/parts.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

/// A leaf's share of the journal and of the book, or of a part, rounded up.
constexpr std::uint64_t kDiskBytesPerTask = 10;

std::string journal_of(const std::string& output) { return output + ".journal"; }

/// The leaves and their places in the schedule.
double memory_to_search(const PlyKeys& keys, double leaves) {
  return memory_for(keys, leaves) + leaves * sizeof(std::uint64_t);
}

void solve_leaves(const Generation& generation, Level& leaves, const Leaves& schedule,
                  Journal& journal, const ReplacementFile& output, Solver& solver,
                  GenerationReport& report) {
  LeafScores scores(leaves, generation.job.coverage.weak);
  journal.replay([&](const LeafResult& result) { scores.add(result); }, generation.notify);
  check_what_is_reused(generation, schedule, scores, journal, solver);
  if (generation.recall) generation.recall(leaves, scores);

  Dispatcher dispatcher(scores, schedule, &journal, generation.reuse,
                        generation.resources.observer);
  report.searched = dispatcher.open_tasks();
  report.resumed = schedule.size() - report.searched;
  dispatcher.announce_resumption(generation.notify);
  output.require_space(report.searched * kDiskBytesPerTask);
  dispatcher.save_after([&] {
    if (generation.solve_all) return generation.solve_all(dispatcher);
    solve_tasks(solver, generation.job.coverage, dispatcher);
  });
}

/// The bytes of the book or part. The journal says which leaves are the job's, so a shard keeps
/// those with which it began.
std::string make_file(const Generation& generation, const PlyKeys& keys, Journal& journal,
                      const ReplacementFile& output, Solver& solver, GenerationReport& report) {
  const BookJob& job = generation.job;
  const Resources& resources = generation.resources;
  JobHeader header{job, journal.header().ranges};
  const bool is_dealt = header.ranges.empty() && job.shard.count > 1;
  if (header.ranges.empty()) header.ranges = {keys.everything()};
  if (is_dealt) require_room(memory_to_search(keys, keys.estimated_size()), keys.ply(), resources);

  Level leaves = walk(keys, header.ranges, resources);
  {
    Leaves schedule = leaves_to_search(leaves, resources);
    if (is_dealt) keep_chunks_of_shard(schedule, job.shard);
    solve_leaves(generation, leaves, schedule, journal, output, solver, report);
    if (is_dealt) return finish_as_part(journal, schedule, {leaves, job.coverage.weak});
  }
  if (generation.as_part) {
    back_up(leaves, nullptr, job.coverage.weak, resources);
    return encode_part(header, leaves);
  }
  Assembler assembler(job.coverage, resources);
  assembler.add(leaves);
  return assembler.finish();
}

/// A run may have been killed between writing its result and removing what led to it.
void remove_leftovers(const std::string& output, const BookJob& job) {
  const std::string draft = output + ".partial";
  if (!std::filesystem::exists(journal_of(output)) && !std::filesystem::exists(draft)) return;
  sync_folder_of(output);
  try {
    Journal journal(journal_of(output), {job});
    std::filesystem::remove(draft);
    journal.discard();
  } catch (const InputError&) {
    // They are another job's.
  }
}

}  // namespace

bool is_finished(const std::string& path, const BookJob& job, bool as_part) {
  return as_finished_work([&] {
    if (as_part) {
      return (is_guarded_as(path, kPartSignature.name) ||
              is_guarded_as(path, kJournalSignature.name)) &&
             Part(path).header().job == job;
    }
    if (!is_guarded_as(path, kBookSignature.name)) return false;
    const BookReader book(std::make_unique<FileContents>(path), 0);
    const BookInfo& info = book.info();
    if (info.coverage != job.coverage || !info.complete || info.imported) return false;
    book.check_integrity();
    // A book remembers how its roots were spelled.
    return std::ranges::equal(info.coverage.roots, job.coverage.roots, {}, &Root::moves,
                              &Root::moves);
  });
}

double memory_to_generate(const BookJob& job, bool as_part) {
  const PlyKeys keys(job.coverage, job.coverage.ply);
  const double leaves = keys.estimated_size() / job.shard.count;
  // To find where its keys start, a shard lists one segment of the ply.
  const double segment =
      keys.estimated_size() / static_cast<double>(keys.segments(keys.everything()).size());
  return std::max(memory_to_search(keys, leaves),
                  as_part
                      ? 2 * memory_for(keys, segment)
                      : memory_for(keys, leaves) + leaves + Assembler::memory_needed(job.coverage));
}

GenerationReport generate(const Generation& generation, Solver& solver) {
  const BookJob& job = generation.job;
  for (const Book* book : generation.reuse) require_board(book->board(), job.coverage.board());
  if (is_finished(generation.output, job, generation.as_part)) {
    remove_leftovers(generation.output, job);
    return {.was_finished = true};
  }
  ReplacementFile output(generation.output);
  require_room(memory_to_generate(job, generation.as_part), job.coverage.ply, generation.resources);
  const PlyKeys keys(job.coverage, job.coverage.ply);
  Journal journal(
      journal_of(generation.output),
      {job, job.shard.count > 1 ? ranges_of_shard(keys, job.shard) : std::vector<KeyRange>()});

  GenerationReport report;
  try {
    output.commit(make_file(generation, keys, journal, output, solver, report));
  } catch (...) {
    if (journal.has_results())
      generation.notify(
          fmt::format("work is saved in {}, from which this job continues", journal.name()));
    throw;
  }
  journal.discard();
  return report;
}

}  // namespace fourfold::core
