// Finds the move-ordering weights of lib/search/weights/ by simultaneous perturbation: each step
// solves one random position with the weights nudged one way and the other, and moves them towards
// the side that took fewer nodes. It uses node counts only, so a seed gives the same weights again.

#include <cmath>

#include "base/format.hpp"
#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "connect4/sampler.hpp"
#include "search/solver.hpp"

namespace fourfold::core {
namespace {

struct Settings {
  std::string board = "7x6";
  int steps = 40000;
  std::uint64_t seed = 1;
};

/// Small searches are cheap to learn from; large ones reward a steadier order.
struct Stage {
  double first_ply;  // As shares of the board.
  double last_ply;
  std::uint64_t most_nodes;
  int steps_divisor;
};
constexpr std::array<Stage, 2> kStages{{{0.25, 0.55, 20000, 1}, {0.12, 0.35, 200000, 3}}};

/// A value for each feature, and a shift of it for each question of a `Situation`.
constexpr std::size_t kParts = 5;
using Parameters = std::array<std::array<double, kFeatureCount>, kParts>;

/// The change in a weight that matters about as much for each feature.
double unit_of(std::size_t feature) {
  switch (feature) {
    case kColumn:
    case kLinesThroughCell: return 10;
    case kOwnLines:
    case kOpponentLines:
    case kDistanceFromCentre:
    case kRow: return 22;
    case kOwnPairs:
    case kOpponentPairs:
    case kCellsAboveOwn:
    case kLinesBeatingFollowUp: return 35;
    default: return 100;
  }
}

/// Threats first, then the centre.
Parameters starting_parameters() {
  Parameters parameters{};
  for (const Feature liked :
       {kOwnThreats, kOwnTimelyThreats, kForcesReply, kOwnPairs, kCellsAboveOwn, kHistory}) {
    parameters[0][liked] = 3;
  }
  for (const Feature disliked : {kPassesTurn, kReplies, kOpponentLines, kDistanceFromCentre}) {
    parameters[0][disliked] = -3;
  }
  parameters[0][kForcesReply] = 7;
  return parameters;
}

Weights to_weights(const Parameters& parameters) {
  Weights weights{};
  for (std::size_t situation = 0; situation < kSituationCount; ++situation) {
    for (std::size_t feature = 0; feature < kFeatureCount; ++feature) {
      const auto shift = [&](std::size_t part, bool yes) {
        return parameters[part][feature] * (yes ? 0.5 : -0.5);
      };
      const double sum = parameters[0][feature] + shift(1, (situation & kMovesLast) != 0) +
                         shift(2, (situation & kAttacks) != 0) +
                         shift(3, situation >= kFarFromHorizon) +
                         shift(4, situation >= kVeryFarFromHorizon);
      weights[situation][feature] = static_cast<int>(std::lround(sum * unit_of(feature)));
    }
  }
  return weights;
}

struct Lesson {
  Position position;
  int score = 0;
};

/// Solves with empty tables, so that one lesson's cost does not depend on another.
Bounds solve_afresh(const Position& position, const Parameters& parameters, const Query& query,
                    Budget& budget) {
  const Weights weights = to_weights(parameters);
  Solver solver({.board = position.board(), .memory = 4 * kMiB, .weights = &weights});
  return solver.solve(position, query, budget);
}

double log_cost(const Lesson& lesson, const Parameters& parameters, const Stage& stage) {
  Budget budget{.nodes = 3 * stage.most_nodes};
  solve_afresh(lesson.position, parameters, {.first_guess = lesson.score}, budget);
  return std::log(static_cast<double>(budget.nodes_spent) + 100);
}

/// Positions that are neither too easy to teach anything nor too dear to solve again and again.
std::vector<Lesson> draw_lessons(BoardSize board, const Stage& stage, const Parameters& parameters,
                                 std::size_t count, std::uint64_t seed) {
  const PlyRange plies{static_cast<int>(stage.first_ply * board.cells()),
                       static_cast<int>(stage.last_ply * board.cells())};
  Sampler sampler(board, plies, seed);
  std::vector<Lesson> lessons;
  while (lessons.size() < count) {
    const Position position(board, sampler.next().value());
    Budget budget{.nodes = stage.most_nodes};
    const Bounds bounds = solve_afresh(position, parameters, {}, budget);
    if (bounds.is_exact() && budget.nodes_spent > stage.most_nodes / 12) {
      lessons.push_back({position, bounds.lower});
    }
  }
  return lessons;
}

Parameters moved(Parameters parameters, const Parameters& direction, double distance) {
  for (std::size_t part = 0; part < kParts; ++part) {
    for (std::size_t feature = 0; feature < kFeatureCount; ++feature) {
      parameters[part][feature] += distance * direction[part][feature];
    }
  }
  return parameters;
}

Parameters tune(Parameters parameters, const Stage& stage, const Settings& settings) {
  constexpr double kNudge = 0.4;
  constexpr double kRate = 0.04;
  const int steps = settings.steps / stage.steps_divisor;
  const int steps_per_report = std::max(steps / 5, 1);
  const std::vector<Lesson> lessons = draw_lessons(BoardSize::parse(settings.board), stage,
                                                   parameters, steps / 12 + 1, settings.seed);
  Random random(settings.seed);
  double total_cost = 0;
  for (int step = 1; step <= steps; ++step) {
    Console::throw_if_interrupted();
    Parameters direction;
    for (auto& part : direction) {
      for (double& sign : part) sign = random.below(2) == 0 ? -1 : 1;
    }
    const Lesson& lesson = lessons[random.below(lessons.size())];
    const double ahead = log_cost(lesson, moved(parameters, direction, kNudge), stage);
    const double behind = log_cost(lesson, moved(parameters, direction, -kNudge), stage);
    const double rate = kRate * std::min(1.0, 1.5 * (steps - step) / steps);
    parameters = moved(parameters, direction, rate * std::clamp(behind - ahead, -1.0, 1.0));

    total_cost += (ahead + behind) / 2;
    if (step % steps_per_report == 0) {
      fmt::print(stderr, "step {}: {:.0f} nodes a position, geometric mean\n", step,
                 std::exp(total_cost / steps_per_report));
      total_cost = 0;
    }
  }
  return parameters;
}

Weights tune(const Settings& settings) {
  Parameters parameters = starting_parameters();
  for (const Stage& stage : kStages) parameters = tune(parameters, stage, settings);
  return to_weights(parameters);
}

}  // namespace
}  // namespace fourfold::core

int main(int argc, char** argv) {
  using namespace fourfold::core;
  return Console("tune").run([&] {
    Settings settings;
    CommandLine command_line("tune", "Print move-ordering weights for lib/search/weights/.",
                             "  tune --board 7x6 --steps 42000");
    command_line.option("--board", "WxH", "Board size", settings.board);
    command_line.option(
        "--steps", "N", "Steps on small searches; a third as many on large ones",
        [&](const std::string& text) { settings.steps = parse_int(text, 3, 1 << 30); });
    command_line.option("--seed", "S", "Seed for the positions and the nudges",
                        [&](const std::string& text) { settings.seed = parse_count(text); });
    if (!command_line.parse(argc, argv)) return;
    fmt::print("// Made by: tune {}\n", fmt::join(argv + 1, argv + argc, " "));
    for (const auto& row : tune(settings)) fmt::print("{{{}}},\n", fmt::join(row, ", "));
  });
}
