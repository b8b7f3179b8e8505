// Makes lib/game/search/weights/policy.bin from real searches of random positions on many boards.
// The first round searches with the present policy, and each later one with what has been fitted so
// far.

#include <climits>
#include <functional>

#include "game/connect4/sampler.hpp"
#include "game/search/driver.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/cli/command_line.hpp"
#include "plumbing/cli/console.hpp"
#include "policy_fitter.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "native_kernel.hpp"
#include "rehearsal.hpp"

namespace fourfold::core::FOURFOLD_ISA {
namespace {

constexpr std::uint64_t kNodesPerPosition = 30'000;

/// Rehearses on one board, mostly with several positions that share a start, as those of a book do.
template <class Shape>
void rehearse(Board board, const Policy& policy, std::uint64_t nodes, Random& random,
              std::vector<Choice>& choices) {
  const auto rehearsal = std::make_unique<Rehearsal<Shape>>(board, policy);
  Sampler sampler(board, {1, board.cells() - 29}, random.below(UINT32_MAX));
  for (std::uint64_t spent = 0; spent < nodes;) {
    Console::throw_if_interrupted();
    const Position start(board, sampler.next().value());
    for (int count = start.empty_cells() <= 36 ? random.between(1, 12) : 1; count > 0; --count) {
      Position position = start;
      for (int ply = 0; ply < 3 && !position.is_over(); ++ply) {
        const Moves moves = position.legal_moves();
        position.play(moves[random.below(moves.size())]);
      }
      const auto guess = random.below(2) == 0 ? std::optional(random.between(-2, 2)) : std::nullopt;
      spent += rehearsal->run(position, guess, kNodesPerPosition, choices);
    }
  }
}

std::unique_ptr<Policy> train(int rounds, std::uint64_t nodes, std::uint64_t seed) {
  const std::vector<Board> boards{{7, 6}, {7, 6}, {7, 6}, {7, 6},  {7, 6}, {7, 6},
                                  {6, 7}, {8, 5}, {7, 5}, {9, 5},  {8, 6}, {7, 7},
                                  {6, 9}, {7, 8}, {8, 7}, {10, 4}, {9, 7}, {10, 6}};
  Random random(seed);
  auto policy = std::make_unique<Policy>(trained_policy());
  std::vector<Choice> choices;
  for (int round = 1; round <= rounds; ++round) {
    for (const Board board : boards) {
      with_fixed(board, [&]<class Fixed>(Fixed) {
        // The boards above are all for four in a row.
        if constexpr (Fixed::kLineLength != 0)
          rehearse<Geometry<Fixed>>(board, *policy, nodes / rounds / boards.size(), random,
                                    choices);
      });
    }
    const auto fitter = std::make_unique<PolicyFitter>(choices, random);
    fitter->fit(static_cast<int>(choices.size() / 30));
    fitter->round_into(*policy);
    fmt::print(stderr, "round {}: {} choices\n", round, choices.size());
  }
  return policy;
}

}  // namespace
}  // namespace fourfold::core::FOURFOLD_ISA

FOURFOLD_END_NATIVE

int main(int argc, char** argv) {
  using namespace fourfold::core;
  return Console("train_policy").run([&] {
    int rounds = 2;
    std::uint64_t nodes = 600'000'000;
    std::uint64_t seed = 1;
    CommandLine command_line("train_policy", "Print the policy that orders the search's moves.",
                             "  train_policy > policy.bin");
    command_line.option("--rounds", "N",
                        "Times to search and fit; 4 or more after a change of features",
                        [&](const std::string& text) { rounds = parse_int(text, 1, 100); });
    command_line.option("--nodes", "N", "Nodes to search in all",
                        [&](const std::string& text) { nodes = parse_count(text); });
    command_line.option("--seed", "S", "Seed for the positions",
                        [&](const std::string& text) { seed = parse_count(text); });
    if (!command_line.parse(argc, argv)) return;
    std::fwrite(FOURFOLD_ISA::train(rounds, nodes, seed).get(), sizeof(Policy), 1, stdout);
  });
}
