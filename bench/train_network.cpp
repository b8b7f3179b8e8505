// Makes lib/game/search/weights/network.bin by self-play on many boards. Each step moves the value
// of a position towards what the values of its moves imply, so no position is ever solved.

#include <cmath>

#include "float_layers.hpp"
#include "native_kernel.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/base/random.hpp"
#include "plumbing/cli/command_line.hpp"
#include "plumbing/cli/console.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "game/search/kernel/delay_finder.hpp"
#include "game/search/kernel/evaluate.hpp"
#include "network_learner.hpp"

namespace fourfold::core::FOURFOLD_ISA {
namespace {

using Word = std::uint64_t;
using Shape = Geometry<Fixed<64, Network::kLineLength>>;

struct Game {
  Shape shape;
  Node<Word> node;
  int target;
  int random_stones;
};

/// Half of the tests are about the outcome, and the others about ever sooner wins. Half of the
/// games open at random.
Game new_game(Random& random) {
  constexpr std::array<std::array<int, 2>, 16> kBoards{{{7, 6},
                                                        {7, 6},
                                                        {7, 6},
                                                        {6, 7},
                                                        {8, 5},
                                                        {10, 4},
                                                        {9, 5},
                                                        {8, 6},
                                                        {7, 7},
                                                        {6, 9},
                                                        {8, 7},
                                                        {9, 6},
                                                        {7, 8},
                                                        {6, 8},
                                                        {7, 5},
                                                        {7, 6}}};
  const auto [width, height] = kBoards[random.below(kBoards.size())];
  const Shape shape({width, height});
  const int score =
      random.below(2) == 0 ? 1 : 1 + std::min(random.between(1, 10), random.between(1, 10));
  return {shape, node_of(shape, Position(shape.board())), random.below(2) == 0 ? score : 1 - score,
          std::max(random.between(-14, 14), 0)};
}

/// One move that succeeds is a proof. Otherwise all moves need one, but those overlap.
float value_of_moves(const std::vector<float>& values) {
  constexpr float kRoot = 10;
  constexpr float kUnshared = 0.6F;
  const float best = std::ranges::max(values);
  const float least = std::max(std::abs(best), 1e-3F);
  float growth = 1 + std::pow(least, kRoot);
  if (best < 0) {
    growth -= kUnshared;
    for (const float value : values)
      growth += kUnshared * std::pow(least / std::max(-value, least), kRoot);
  }
  return best * std::pow(growth, -1 / kRoot);
}

/// Learns from the game's position, makes a move, and returns the error.
float play_on(Game& game, NetworkLearner& learner, const Network& network, float rate,
              Random& random) {
  Children<Shape> children;
  children.expand(game.shape, game.node, game.target, true);
  const Patterns<Shape> patterns(game.shape, game.node, game.target);
  for (const int column : children.open) {
    const Node<Word> child = children[column];
    const bool passed = children.passing.has(column);
    const int target = passed ? 1 - game.target : game.target;
    if (target <= 0 || !DelayFinder<Shape>(game.shape, child, target).find()) continue;
    children.open.remove(column);
    children.winning.add_if(column, passed);
  }
  if (!children.winning.empty() || children.open.empty()) {
    const float error = learner.learn(patterns, children.winning.empty() ? -1 : 1, rate);
    game = new_game(random);
    return error;
  }
  std::vector<float> values;
  std::vector<std::pair<Node<Word>, int>> tests;
  values.reserve(Shape::kColumns);
  tests.reserve(Shape::kColumns);
  for (const int column : children.open) {
    const bool passed = children.passing.has(column);
    const auto& [child, target] =
        tests.emplace_back(children[column], passed ? 1 - game.target : game.target);
    const float value =
        std::clamp(static_cast<float>(evaluate(network, game.shape, {game.shape, child, target})) /
                       (1 << Network::kValueBits),
                   -1.F, 1.F);
    values.push_back(passed ? -value : value);
  }
  const float error = learner.learn(patterns, value_of_moves(values), rate);
  // A search tries every move of the side that fails.
  const auto best = std::ranges::max_element(values);
  const bool strays =
      random.between(0, 99) < (*best < 0 ? 40 : 10) || game.node.stones < game.random_stones;
  std::tie(game.node, game.target) =
      tests[strays ? random.below(tests.size()) : best - values.begin()];
  return error;
}

std::unique_ptr<Network> train(std::uint64_t steps, std::uint64_t seed) {
  Random random(seed);
  const auto learner = std::make_unique<NetworkLearner>(random);
  auto network = std::make_unique<Network>();
  // Many games take turns, since the positions of one are too much alike.
  std::vector<Game> games;
  while (games.size() < 1024) games.push_back(new_game(random));
  const std::uint64_t steps_per_report = steps / 10 + 1;
  double squares = 0;
  for (std::uint64_t step = 1; step <= steps; ++step) {
    Console::throw_if_interrupted();
    if (step % 4096 == 1) learner->round_into(*network);
    const auto left = static_cast<float>(steps - step) / static_cast<float>(steps);
    squares += std::pow(play_on(games[step % games.size()], *learner, *network,
                                std::min(1.F, 1.25F * left), random),
                        2);
    if (step % steps_per_report == 0)
      fmt::print(stderr, "step {}: error {:.4f}\n", step,
                 std::sqrt(std::exchange(squares, 0) / static_cast<double>(steps_per_report)));
  }
  learner->round_into(*network);
  return network;
}

}  // namespace
}  // namespace fourfold::core::FOURFOLD_ISA

FOURFOLD_END_NATIVE

int main(int argc, char** argv) {
  using namespace fourfold::core;
  return Console("train_network").run([&] {
    std::uint64_t steps = 110'000'000;
    std::uint64_t seed = 1;
    CommandLine command_line("train_network",
                             "Print the network that orders moves far from the leaves.",
                             "  train_network > network.bin");
    command_line.option("--steps", "N", "Positions to learn from",
                        [&](const std::string& text) { steps = parse_count(text); });
    command_line.option("--seed", "S", "Seed for the games",
                        [&](const std::string& text) { seed = parse_count(text); });
    if (!command_line.parse(argc, argv)) return;
    std::fwrite(FOURFOLD_ISA::train(steps, seed).get(), sizeof(Network), 1, stdout);
  });
}
