#pragma once

#include <mutex>

#include "fourfold/solver.hpp"
#include "interfaces/api/bridge.hpp"
#include "solving/answer.hpp"

namespace fourfold::v1 {

struct Solver::Data {
  using Work = std::function<void(std::size_t job, const ThreadContext&)>;

  explicit Data(const SolverOptions& options);

  /// These wait for other threads' calls, and throw the public errors.
  Answer ask(const Position& position, const Question& question, const Observer& observer);
  void run(const Observer& observer, const std::function<void(const core::Observer&)>& work) {
    const std::lock_guard lock(mutex);
    run_observed(observer, work);
  }
  void run_jobs(std::size_t count, const Observer& observer, const Work& work);

  std::shared_ptr<const Oracle> book;
  const core::SolverOptions settings;
  std::unique_ptr<core::Solver> solver;
  std::mutex mutex;
};

/// Throws InputError for a limit that is none.
Question question_within(const Limits& limits);

}  // namespace fourfold::v1
