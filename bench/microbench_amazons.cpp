#include <benchmark/benchmark.h>

#include "amazons/search/choices.hpp"
#include "amazons/state/game.hpp"

namespace fourfold::core::amazons {
namespace {

/// The first fifty positions of some random games.
std::vector<State> random_states() {
  Random random(1);
  std::vector<State> states;
  while (states.size() < 1000) {
    State state;
    for (int ply = 0; ply < 50 && !state.is_over(); ++ply) {
      states.push_back(state);
      state = state.after(random_move(state, random));
    }
  }
  return states;
}

/// Queen and king distances, mobility and the network, for one position with no others beside it.
void amazons_evaluation_alone(benchmark::State& state) {
  const std::vector<State> states = random_states();
  const Evaluator evaluator;
  std::size_t next = 0;
  while (state.KeepRunning())
    benchmark::DoNotOptimize(evaluator.evaluate(states[next++ % states.size()].board()));
}
BENCHMARK(amazons_evaluation_alone);

/// The same for each of a position's queen moves, as the searches do it, with their generation.
void amazons_evaluation_of_siblings(benchmark::State& state) {
  const std::vector<State> states = random_states();
  const Evaluator evaluator;
  Chooser chooser(evaluator);
  std::size_t next = 0;
  for (std::size_t size = 1; state.KeepRunningBatch(static_cast<std::int64_t>(size));)
    size = chooser.steps(states[next++ % states.size()]).size();
}
BENCHMARK(amazons_evaluation_of_siblings);

void amazons_perft_2(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(perft(State(), 2));
}
BENCHMARK(amazons_perft_2)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fourfold::core::amazons
