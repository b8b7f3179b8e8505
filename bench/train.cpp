// Makes lib/search/weights/network.bin by self-play on many boards. Each step moves the value of a
// position towards what the values of its moves imply, so no position is ever solved.

#include <cmath>

#include "base/format.hpp"
#include "base/random.hpp"
#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "search/kernel/prelude.hpp"
#include "system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "search/kernel/patterns.hpp"

namespace fourfold::core::FOURFOLD_ISA {
namespace {

using Word = Wide<std::uint64_t>;
using Shape = Geometry<Word, 0, 0>;

/// Stochastic gradient descent, in which a pattern learns the more slowly the more it has learnt.
class Learner {
  using Row = NetworkOf<float>::Row;

 public:
  explicit Learner(Random& random) {
    const auto noise = [&](float most) {
      return most * static_cast<float>(random.between(-100, 100)) / 100;
    };
    for (Row& row : network_->patterns) std::ranges::generate(row, [&] { return noise(0.007F); });
    for (std::size_t unit = 0; unit < Network::kUnits; ++unit) {
      for (Row& row : network_->outputs) row[unit] = unit % 2 == 0 ? 0.1F : -0.1F;
    }
  }

  [[nodiscard]] float value(const Patterns<Shape>& patterns) const {
    return output(units_of(patterns), patterns.role());
  }

  /// Returns the error.
  float learn(const Patterns<Shape>& patterns, float wanted, float rate) {
    const Row units = units_of(patterns);
    const float error = wanted - output(units, patterns.role());
    Row& outputs = network_->outputs[patterns.role()];
    Row slopes;
    float steepness = 0;
    for (std::size_t unit = 0; unit < Network::kUnits; ++unit) {
      slopes[unit] = units[unit] > 0 ? error * outputs[unit] : 0;
      steepness += slopes[unit] * slopes[unit];
      outputs[unit] = within(
          outputs[unit] + kOutputRate * rate * error * std::max(units[unit], 0.F), kOutputScale);
    }
    for (const int pattern : patterns) {
      const float step = kPatternRate * rate / std::sqrt(learnt_[pattern] += steepness);
      Row& row = network_->patterns[pattern];
      for (std::size_t unit = 0; unit < Network::kUnits; ++unit)
        row[unit] = within(row[unit] + step * slopes[unit], kPatternScale);
    }
    return error;
  }

  [[nodiscard]] std::unique_ptr<Network> rounded() const {
    auto whole = std::make_unique<Network>();
    const auto round = [](const auto& rows, float scale, auto& into) {
      for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t unit = 0; unit < Network::kUnits; ++unit)
          into[row][unit] = static_cast<std::int8_t>(std::lround(rows[row][unit] * scale));
      }
    };
    round(network_->patterns, kPatternScale, whole->patterns);
    round(network_->outputs, kOutputScale, whole->outputs);
    return whole;
  }

 private:
  static constexpr float kPatternRate = 0.2F;
  static constexpr float kOutputRate = 0.001F;

  /// What a byte can hold at that scale.
  static float within(float weight, float scale) {
    const float most = 127 / scale;
    weight = weight > most ? most : weight;
    return weight < -most ? -most : weight;
  }

  [[nodiscard]] Row units_of(const Patterns<Shape>& patterns) const {
    Row units;
    // In parts that fit a register, or the sums would go through memory.
    using Part = float __attribute__((vector_size(64)));
    for (std::size_t first = 0; first < Network::kUnits; first += sizeof(Part) / sizeof(float)) {
      Part sum{};
      for (const int pattern : patterns) {
        Part part;
        std::memcpy(&part, &network_->patterns[pattern][first], sizeof part);
        sum += part;
      }
      std::memcpy(&units[first], &sum, sizeof sum);
    }
    return units;
  }

  [[nodiscard]] float output(const Row& units, int role) const {
    float value = 0;
#pragma omp simd reduction(+ : value)
    for (std::size_t unit = 0; unit < Network::kUnits; ++unit)
      value += (units[unit] > 0 ? units[unit] : 0) * network_->outputs[role][unit];
    return value;
  }

  std::unique_ptr<NetworkOf<float>> network_ = std::make_unique<NetworkOf<float>>();
  std::vector<float> learnt_ = std::vector<float>(Network::kPatterns, 1.F);
};

struct Game {
  Shape shape;
  Node<Word> node;
  int target;
  int random_stones;
};

/// Half of the tests are about the outcome, and the others about ever sooner wins. Half of the
/// games open at random.
Game new_game(Random& random) {
  constexpr std::array<std::array<int, 2>, 12> kBoards{{{7, 6},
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
                                                        {9, 6}}};
  const auto [width, height] = kBoards[random.below(kBoards.size())];
  const Shape shape({width, height});
  const int score =
      random.below(2) == 0 ? 1 : 1 + std::min(random.between(1, 12), random.between(1, 12));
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
float play_on(Game& game, Learner& learner, float rate, Random& random) {
  Children<Shape> children;
  children.expand(game.shape, game.node, game.target, true);
  const Patterns<Shape> patterns(game.shape, game.node, game.target);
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
    const bool passed = children[column].player() != game.node.player();
    const auto& [child, target] =
        tests.emplace_back(children[column], passed ? 1 - game.target : game.target);
    const float value = std::clamp(learner.value({game.shape, child, target}), -1.F, 1.F);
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
  Learner learner(random);
  // Many games take turns, since the positions of one are too much alike.
  std::vector<Game> games;
  while (games.size() < 256) games.push_back(new_game(random));
  const std::uint64_t steps_per_report = steps / 10 + 1;
  double squares = 0;
  for (std::uint64_t step = 1; step <= steps; ++step) {
    Console::throw_if_interrupted();
    const auto left = static_cast<float>(steps - step) / static_cast<float>(steps);
    squares +=
        std::pow(play_on(games[step % games.size()], learner, std::min(1.F, 2 * left), random), 2);
    if (step % steps_per_report == 0)
      fmt::print(stderr, "step {}: error {:.4f}\n", step,
                 std::sqrt(std::exchange(squares, 0) / static_cast<double>(steps_per_report)));
  }
  return learner.rounded();
}

}  // namespace
}  // namespace fourfold::core::FOURFOLD_ISA

int main(int argc, char** argv) {
  using namespace fourfold::core;
  return Console("train").run([&] {
    std::uint64_t steps = 40'000'000;
    std::uint64_t seed = 1;
    CommandLine command_line("train", "Print the network that orders moves far from the leaves.",
                             "  train > lib/search/weights/network.bin");
    command_line.option("--steps", "N", "Positions to learn from",
                        [&](const std::string& text) { steps = parse_count(text); });
    command_line.option("--seed", "S", "Seed for the games",
                        [&](const std::string& text) { seed = parse_count(text); });
    if (!command_line.parse(argc, argv)) return;
    std::fwrite(FOURFOLD_ISA::train(steps, seed).get(), sizeof(Network), 1, stdout);
  });
}
