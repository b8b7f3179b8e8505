#include "checking/verify/certify_sample.hpp"

#include "checking/verify/fault_counter.hpp"
#include "checking/verify/prover.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {

Summary certify_sample(const Level& stored, Leaves sample, bool weak, Solver& solver,
                       const BookChecks& checks) {
  keep_runs_of_shard(sample, checks.shard);
  FaultCounter counter("sample", checks);
  const auto prove_entry = [&](std::size_t job, const ThreadContext& context) {
    const Position position = stored.position(sample[job]);
    const int in_book = stored.score(sample[job]).value();
    const int score = solver.score(position, {.weak = weak, .first_guess = in_book}, context);
    if (const auto refutation =
            certify(solver, position, score, weak, *checks.memory_for_proof, context)) {
      counter.fail(fmt::format("the search gives {}, which is not proven: {}", score, *refutation),
                   position);
    } else if (score != in_book) {
      counter.fail(fmt::format("the book has {}, but a proof gives {}", in_book, score), position,
                   score, in_book);
    } else {
      counter.pass();
    }
  };
  for_each_job(solver, "proving the sample", sample.size(), checks.resources.observer, prove_entry);
  return counter.summary(/*is_independent=*/true);
}

}  // namespace fourfold::core
