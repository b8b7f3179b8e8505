#pragma once

#include <deque>

#include "search/solver.hpp"
#include "verify/check_positions.hpp"
#include "verify/engine.hpp"

namespace fourfold {

/// Holds an engine's score against the expected one or ours, against its own for the mirror image,
/// and against its own for the children. Each thread runs a copy of the engine.
class EngineChecker final : public PositionChecker {
 public:
  /// With `weak`, only outcomes are compared.
  EngineChecker(const EngineOptions& engine, const SolverOptions& ours, bool weak);

  Verdict check(const Record& record, const std::optional<Moves>& moves,
                const ThreadContext& context) override;
  bool help(const ThreadContext& context) override { return solver_.help(context); }

 private:
  Solver solver_;
  std::deque<Engine> engines_;
  bool weak_;
};

}  // namespace fourfold
