#pragma once

#include <span>

#include "amazons/eval/features.hpp"
#include "amazons/state/state.hpp"
#include "plumbing/system/instruction_set.hpp"

namespace fourfold::core::amazons {

/// A value is the number of moves by which the side to move is expected to outlast the other. It
/// loses a tie, so half a move is taken off, and above 0 means a win.
using Value = float;

constexpr Value kTieBreak = 0.5F;

/// All that the evaluation sees of a position.
struct Snapshot {
  Squares mover;
  Squares waiter;
  Squares empty;

  static Snapshot of(const State& state) {
    return {state.queens(state.mover()), state.queens(opponent_of(state.mover())), state.empty()};
  }
};

/// Weighs the features: a linear sum, and one hidden layer that bends it by phase.
struct Network {
  static constexpr int kHidden = 16;
  /// The last unit is the linear sum, which is not cut off at 0.
  static constexpr int kUnits = kHidden + 1;

  struct Unit {
    std::array<float, kFeatures> weights;
    float bias;
    float output;
  };

  std::array<Unit, kUnits> units;
};

/// The one that bench/tune_amazons.cpp has made.
const Network& tuned_network();

/// Evaluates positions side by side, one to a vector lane, so a batch costs less than its parts.
class Evaluator {
 public:
  explicit Evaluator(const Network& network = tuned_network(),
                     InstructionSet set = preferred_instruction_set());

  void evaluate(std::span<const Snapshot> positions, Value* values) const {
    kernel_.evaluate(*network_, positions, values);
  }
  [[nodiscard]] Value evaluate(const State& state) const;
  [[nodiscard]] Features features(const State& state) const {
    return kernel_.features(Snapshot::of(state));
  }

  struct Kernel {
    void (*evaluate)(const Network&, std::span<const Snapshot>, Value*);
    Features (*features)(const Snapshot&);
  };

 private:
  const Network* network_;
  Kernel kernel_;
};

// One definition each in portable.cpp, avx2.cpp and avx512.cpp.
Evaluator::Kernel portable_kernel();
Evaluator::Kernel avx2_kernel();
Evaluator::Kernel avx512_kernel();

}  // namespace fourfold::core::amazons
