#pragma once

#include "checking/verify/engine.hpp"
#include "checking/verify/verdict.hpp"

namespace fourfold::core {

/// An unfinished game, and its score if the input has one.
struct TestCase {
  Moves moves;
  std::optional<KnownScore> expected;

  bool operator==(const TestCase&) const = default;
};

struct Examined {
  Verdict verdict;
  TestCase culprit;  ///< Of a failure: the case that should show it by itself.
};

/// Holds an engine's score against the expected one or ours, against its own for the mirror image,
/// and against its own for the children. Of an engine that gives moves, the move must keep our
/// score, there and in the mirror image.
Examined examine(Engine& engine, Solver& solver, const TestCase& test,
                 const ThreadContext& context);

}  // namespace fourfold::core
