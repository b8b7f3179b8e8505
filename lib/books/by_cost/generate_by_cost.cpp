#include "books/by_cost/by_cost.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

bool is_finished_by_cost(const std::string& path, const CostPlan& plan) {
  if (!is_guarded_as(path, kCostBookSignature.name)) return false;
  return as_finished_work([&] {
    const auto book = open_book(path);
    book->check_integrity();
    const BookInfo& info = book->info();
    return info.coverage == plan.coverage && info.cost == plan.cost && info.sides == plan.sides;
  });
}

const Book* find_scores(const Coverage& wanted, const std::vector<const Book*>& books) {
  for (const Book* book : books) {
    const BookInfo& info = book->info();
    if (!info.complete || info.imported || info.coverage.first_ply() > wanted.ply) continue;
    Coverage held = info.coverage.up_to(wanted.ply);
    held.weak = held.weak || wanted.weak;
    if (held == wanted) return book;
  }
  return nullptr;
}

/// A run may have been killed between writing the book and removing the `work` that led to it. A
/// full book there goes only if this job would have made it, since it may be the user's own.
void remove_leftovers(const CostPlan& plan, const std::string& book, const Generation& work) {
  const std::string draft = book + ".partial";
  if (!std::filesystem::exists(work.output) && !std::filesystem::exists(draft)) return;
  sync_folder_of(book);
  try {
    if (std::filesystem::exists(draft)) {
      File unused = File::open_to_read(draft);
      unused.lock();
      std::filesystem::remove(draft);
    }
    if (!std::filesystem::exists(work.output)) return;
    if (plan.sides) return remove_player_journal(plan, work.output);
    const auto costly = deepest_costly_ply(plan, work.resources);
    if (!costly) return;
    const Coverage full = plan.coverage.up_to(costly->ply);
    if (find_scores(full, work.reuse) == nullptr && is_finished(work.output, {full}, false))
      std::filesystem::remove(work.output);
  } catch (const CausedError&) {
    // They are another run's, or too damaged to tell.
  }
}

}  // namespace

GenerationReport generate_by_cost(const CostPlan& plan, Generation generation, Solver& solver) {
  const std::string path = generation.output;
  generation.output += plan.sides ? ".journal" : ".scores";
  if (is_finished_by_cost(path, plan)) {
    remove_leftovers(plan, path, generation);
    return {.was_finished = true};
  }
  ReplacementFile output(path);
  const Resources& resources = generation.resources;
  if (plan.sides) {
    output.commit(follow_player_lines(plan, generation.output, solver, resources.observer,
                                      generation.notify));
    remove_player_journal(plan, generation.output);
  } else if (const auto costly = deepest_costly_ply(plan, resources); !costly) {
    generation.notify("no position is that costly, so the book is empty");
    output.commit(CostBookWriter(plan).bytes());
  } else if (const Book* scores = find_scores(plan.coverage.up_to(costly->ply), generation.reuse)) {
    output.commit(keep_costly_scores(plan, *scores, costly->ply, resources));
  } else {
    generation.job.coverage = plan.coverage.up_to(costly->ply);
    generate(generation, solver);
    output.commit(
        keep_costly_scores(plan, *open_book(generation.output, 0), costly->ply, resources));
    std::filesystem::remove(generation.output);
  }
  return {};
}

}  // namespace fourfold::core
