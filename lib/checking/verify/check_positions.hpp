#pragma once

#include "checking/verify/engine.hpp"
#include "checking/verify/results.hpp"
#include "files/records/inputs.hpp"
#include "game/connect4/sampler.hpp"

namespace fourfold::core {

constexpr Cause kScoresAreOutcomes{"scores are outcomes"};

struct PositionChecks {
  SolverOptions solver;
  bool weak = false;
  bool certify = false;
  Shard shard;
  /// These are checked if there are any, and otherwise our own search.
  std::vector<std::string> engine_commands;
  EngineOptions engine;  ///< All but the command.
  bool no_book =
      false;  ///< Else the scores for engines come from the shipped book, if it has them.

  /// So many random positions are checked instead of the input.
  std::optional<std::uint64_t> random;
  Sampling sampling;
  bool zero_based = false;

  Observer observer = ignore_progress;
  std::function<void()> on_waiting_for_input;
  std::function<void(const Record&)> on_refusal;
  std::function<void(const Problem&)> advise;
};

/// Checks positions on all threads, and counts them in input order.
void check_positions(Inputs& inputs, const PositionChecks& checks, Results& results);

}  // namespace fourfold::core
