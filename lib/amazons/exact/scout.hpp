#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "amazons/eval/evaluator.hpp"
#include "amazons/exact/areas.hpp"

namespace fourfold::core::amazons {

/// The odds of a result that is known.
constexpr float kCertain = 12;

inline float chance_of(float odds) { return 1 / (1 + std::exp(-odds)); }

/// A guess about the waiter's side of a test. It orders moves, and decides no outcome.
struct Prospect {
  float odds;  ///< The logarithm of the odds that the waiter wins.
  float cost;  ///< The logarithm of the nodes that proving that would take.

  /// The lower the better: about the logarithm of the nodes that are spent for each success.
  [[nodiscard]] float rank() const;
};

struct ProspectNetworks {
  Network odds;
  Network cost;
};

/// Those that bench/train_amazons_solver.cpp has made.
const ProspectNetworks& trained_networks();

struct Candidate {
  Move move;
  Prospect prospect{};
  float rank = 0;

  bool operator<(const Candidate& other) const { return rank < other.rank; }
};

/// Moves that have lately won at once, in positions like the one in hand.
struct Killers {
  struct Killer {
    Move move;
    Squares path = kAllSquares;  ///< What must be empty for it.
  };

  std::array<Killer, 8> latest{};
  std::size_t added = 0;

  void add(Move move);
};

/// Looks a move or two ahead for the solver, at many moves side by side.
class Scout {
 public:
  explicit Scout(const ProspectNetworks& networks = trained_networks(),
                 InstructionSet set = preferred_instruction_set());

  /// Whether the bounds of areas.hpp show a win for the mover, now or after one of its moves.
  bool wins_at_once(const Test<>& test, Killers& killers) {
    ++nodes_;
    return kernel_.wins_at_once(test, killers);
  }

  /// Replaces `moves` by all the mover's, with no prospects yet.
  static void list(const Test<>& test, std::vector<Candidate>& moves);
  /// Gives each move the prospect of the test that it leads to, and puts the best first.
  void rank(const Test<>& test, std::span<Candidate> moves);
  /// A better guess than the networks' own, from their guesses two moves further on.
  Prospect look_ahead(const Test<>& test);

  /// The positions that it has looked at.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  struct Kernel {
    bool (*wins_at_once)(const Test<>&, Killers&);
    void (*foresee)(const ProspectNetworks&, const Test<>&, std::span<Candidate>);
    Features (*features)(const Test<>&);
  };

  /// What the networks see of a test.
  [[nodiscard]] Features features(const Test<>& test) const { return kernel_.features(test); }

 private:
  /// The mover's best odds, and the cost by way of its best move.
  Prospect movers_prospect(const Test<>& test);

  const ProspectNetworks* networks_;
  Kernel kernel_;
  std::uint64_t nodes_ = 0;
  Killers killers_;
  std::vector<Candidate> moves_;
  std::vector<Candidate> replies_;
};

// One definition each in portable.cpp, avx2.cpp and avx512.cpp.
Scout::Kernel portable_scout();
Scout::Kernel avx2_scout();
Scout::Kernel avx512_scout();

}  // namespace fourfold::core::amazons
