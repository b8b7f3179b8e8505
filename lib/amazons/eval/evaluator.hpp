#pragma once

#include <cstring>
#include <utility>

#include "amazons/eval/areas.hpp"
#include "amazons/eval/features.hpp"
#include "plumbing/system/instruction_set.hpp"

namespace fourfold::core::amazons {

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

struct Networks {
  Network value;  ///< For the player.
  Network odds;   ///< These two give the solver a Prospect.
  Network cost;
};

/// Those that bench/tune_amazons.cpp and bench/train_amazons_solver.cpp have made.
const Networks& trained_networks();

/// A value is the number of moves by which the side to move is expected to outlast the other. It
/// loses a tie, so half a move is taken off, and above 0 means a win.
using Value = float;

constexpr Value kTieBreak = 0.5F;

/// A move or a step, with its static value for the side that makes it.
struct Choice {
  Move move;
  Value value = 0;
};

/// A guess about the waiter's side of a board. It orders the solver's moves, and decides nothing.
struct Prospect {
  float odds;  ///< The logarithm of the odds that the waiter wins.
  float cost;  ///< The logarithm of the nodes that proving that would take.
};

/// A move in the solver's list, with the prospect of the board after it.
struct Candidate {
  Move move;
  Prospect prospect{};
  float rank = 0;

  bool operator<(const Candidate& other) const { return rank < other.rank; }
};

/// Moves that have lately won, in positions like the one in hand.
struct Killers {
  struct Killer {
    Move move;
    Squares path = kAllSquares;  ///< What must be empty for it.

    [[nodiscard]] bool is_legal_on(const auto& board) const {
      return (path & ~Squares{board.empty}) == 0 && has(Squares{board.mover}, move.from);
    }
  };

  std::array<Killer, 8> latest{};
  std::size_t added = 0;

  void add(Move move);
};

/// Judges boards without a search. The boards after several moves are judged side by side, one to
/// a vector lane, so a list of moves costs less than its parts. The work is done by a kernel that
/// is compiled for each instruction set, and uses nothing that is not included here.
class Evaluator {
 public:
  explicit Evaluator(const Networks& networks = trained_networks(),
                     InstructionSet set = preferred_instruction_set());

  /// What the networks see.
  [[nodiscard]] Features features(const Bitboards<>& board) const {
    return kernel_.features(board);
  }
  [[nodiscard]] Value evaluate(const Bitboards<>& board) const {
    return kernel_.evaluate(*networks_, board);
  }
  /// These two fill in the values, or the prospects, of some of a board's moves.
  void evaluate(const Bitboards<>& board, std::span<Choice> moves) const {
    kernel_.evaluate_moves(*networks_, board, moves);
  }
  void foresee(const Bitboards<>& board, std::span<Candidate> moves) const {
    kernel_.foresee(*networks_, board, moves);
  }
  /// Whether the bounds of areas.hpp show a win for the mover, now or after one of its moves.
  bool wins_at_once(const Bitboards<>& board, Killers& killers) const {
    return kernel_.wins_at_once(board, killers);
  }

  struct Kernel {
    Features (*features)(const Bitboards<>&);
    Value (*evaluate)(const Networks&, const Bitboards<>&);
    void (*evaluate_moves)(const Networks&, const Bitboards<>&, std::span<Choice>);
    void (*foresee)(const Networks&, const Bitboards<>&, std::span<Candidate>);
    bool (*wins_at_once)(const Bitboards<>&, Killers&);
  };
  static const Kernel kPortable, kAvx2, kAvx512;

 private:
  const Networks* networks_;
  Kernel kernel_ = kPortable;
};

}  // namespace fourfold::core::amazons
