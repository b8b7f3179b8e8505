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

}  // namespace

GenerationReport generate_by_cost(const CostPlan& plan, Generation generation, Solver& solver) {
  const std::string path = std::exchange(generation.output, generation.output + ".scores");
  if (is_finished_by_cost(path, plan)) return {.was_finished = true};
  ReplacementFile output(path);
  GenerationReport report;
  const auto save = [&](const std::string& bytes) {
    output.write(bytes);
    output.commit();
    report.bytes = bytes.size();
  };
  const Resources& resources = generation.resources;
  if (plan.sides) {
    follow_player_lines(plan, path + ".journal", solver, resources.observer, generation.notify,
                        save);
  } else if (const auto costly = deepest_costly_ply(plan, resources); !costly) {
    generation.notify("no position is that costly, so the book is empty");
    save(CostBookWriter(plan).bytes());
  } else if (const Book* scores = find_scores(plan.coverage.up_to(costly->ply), generation.reuse)) {
    save(keep_costly_scores(plan, *scores, costly->ply, resources));
  } else {
    generation.job.coverage = plan.coverage.up_to(costly->ply);
    report = generate(generation, solver);
    save(keep_costly_scores(plan, *open_book(generation.output, 0), costly->ply, resources));
    std::filesystem::remove(generation.output);
  }
  report.was_finished = false;
  return report;
}

}  // namespace fourfold::core
