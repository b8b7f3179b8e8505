// Tunes the Amazons evaluation by self-play, from a plain count of territory, and prints
// lib/amazons/eval/network.inc. Games have node limits and seeds, so threads do not change it.

#include <cmath>
#include <deque>

#include "amazons/search/engine.hpp"
#include "amazons/state/game.hpp"
#include "network_fitter.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/cli/machine_options.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core::amazons {
namespace {

/// How much of a position's target comes from the rest of its game, and not from its own search.
constexpr float kTrustInFuture = 0.8F;
constexpr std::size_t kRoundsKept = 4;

struct Settings {
  int rounds = 7;
  std::size_t games = 800;
  std::uint64_t nodes = 12000;
  int threads = 1;
};

/// Errors count for less the more lopsided the position is.
Miss miss_of(float value, float target) {
  constexpr float kDecidedMargin = 12;
  const float miss = value - target;
  const float importance = 1 / (1 + std::min(std::abs(value), std::abs(target)) / kDecidedMargin);
  return {importance * miss * miss, importance * std::clamp(miss, -4.F, 4.F)};
}

/// A search also meets the positions after bad moves, so some of those are sampled on the side.
Samples play_game(const Evaluator& evaluator, Engine& engine, std::uint64_t seed,
                  const Limits& limits) {
  Random random(seed);
  State state(random.below(4) == 0 ? 8 : kLargestSize);
  for (int ply = random.between(1, 6); ply > 0 && !state.is_over(); --ply)
    state = state.after(random_move(state, random));

  Samples line;
  Samples asides;
  for (int plies_apart = 0; !state.is_over() && plies_apart < 2;) {
    const Analysis analysis = engine.analyse(state, limits);
    line.emplace_back(evaluator.features(state.board()), analysis.value);
    if (contested_squares(state) == 0) ++plies_apart;
    if (const State aside = state.after(random_move(state, random));
        random.below(5) == 0 && !aside.is_over())
      asides.emplace_back(evaluator.features(aside.board()), engine.analyse(aside, limits).value);
    state = state.after(analysis.line[0]);
  }
  for (std::size_t ply = line.size(); ply-- > 1;)
    line[ply - 1].target = std::lerp(line[ply - 1].target, -line[ply].target, kTrustInFuture);
  line.insert(line.end(), asides.begin(), asides.end());
  return line;
}

Samples play_round(const Network& network, int round, const Settings& settings,
                   const Observer& observer) {
  Networks networks = trained_networks();
  networks.value = network;
  const Evaluator evaluator(networks);
  std::deque<Engine> engines;
  for (int thread = 0; thread < settings.threads; ++thread)
    engines.emplace_back(SearchSetup{evaluator});
  std::vector<Samples> games(settings.games);
  for_each_index(fmt::format("round {}", round), games.size(), settings.threads, observer,
                 [&](std::size_t game, const ThreadContext& context) {
                   games[game] =
                       play_game(evaluator, engines[context.thread], round * games.size() + game,
                                 {.nodes = settings.nodes, .heartbeat = context.heartbeat});
                 });
  Samples samples;
  for (const Samples& game : games) samples.insert(samples.end(), game.begin(), game.end());
  return samples;
}

Network territory_count() {
  Network network{};
  Network::Unit& sum = network.units[Network::kHidden];
  sum = {{}, -kTieBreak, 1};
  for (const int feature : {kNearerAsQueen, kNearerAsKing}) {
    sum.weights[feature] = 0.5F;
    sum.weights[kSideFeatures + feature] = -0.5F;
  }
  return network;
}

Network tune(const Settings& settings, Console& console) {
  Network network = territory_count();
  std::deque<Samples> rounds;
  std::optional<Fitter> fitter;
  for (int round = 1; round <= settings.rounds; ++round) {
    rounds.push_back(play_round(network, round, settings, console.observer()));
    // Early rounds are played far worse than the next, and are soon dropped.
    if (rounds.size() > std::min<std::size_t>(kRoundsKept, (round + 1) / 2)) rounds.pop_front();
    if (!fitter) fitter.emplace(rounds.back(), miss_of);
    const double error = fitter->fit(rounds, round < settings.rounds ? 60'000 : 300'000);
    console.note(fmt::format("round {}: {} positions, error {:.2f} moves", round,
                             rounds.back().size(), error));
    network = fitter->network();
  }
  return network;
}

void run(int argc, char** argv, Console& console) {
  Settings settings;
  MachineOptions machine;
  CommandLine command_line("tune_amazons", "Tune the Amazons evaluation by self-play.",
                           "  tune_amazons > network.inc");
  command_line.option("--rounds", "N", "Rounds of playing and fitting",
                      [&](const std::string& text) { settings.rounds = parse_int(text, 1, 1000); });
  command_line.option("--games", "N", "Games in a round",
                      [&](const std::string& text) { settings.games = parse_count(text, 1); });
  command_line.option("--nodes", "N", "Evaluations for a move",
                      [&](const std::string& text) { settings.nodes = parse_count(text, 1); });
  machine.add_to(command_line, console);
  if (!command_line.parse(argc, argv)) return;
  settings.threads = machine.threads();

  const Network network = tune(settings, console);
  fmt::print("// tune_amazons --rounds {} --games {} --nodes {}\n", settings.rounds, settings.games,
             settings.nodes);
  print(network);
}

}  // namespace
}  // namespace fourfold::core::amazons

int main(int argc, char** argv) {
  fourfold::core::Console console("tune_amazons");
  return console.run([&] { fourfold::core::amazons::run(argc, argv, console); });
}
