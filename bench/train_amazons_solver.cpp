// Trains the networks that order the Amazons solver's moves, from nothing, and prints
// lib/amazons/eval/solver_networks.inc. Small positions are solved, and large ones learn from the
// guesses two moves further on. Games have node limits and seeds, so threads do not change the
// result.

#include <deque>

#include "amazons/eval/areas.hpp"
#include "amazons/exact/scout.hpp"
#include "amazons/exact/solver.hpp"
#include "network_fitter.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/cli/machine_options.hpp"
#include "plumbing/jobs/parallel.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr std::size_t kRoundsKept = 6;
constexpr std::uint64_t kNodesOfSolve = 10'000;
constexpr float kCostToTrySolving = 7.5F;
constexpr int kMostEmpty = 26;

struct Settings {
  int rounds = 20;
  std::size_t games = 20'000;
  int threads = 1;
};

struct Lessons {
  Samples chances;
  Samples costs;
};

Miss miss_of_chance(float odds, float chance) {
  const float miss = chance_of(odds) - chance;
  return {miss * miss, miss};
}

Miss miss_of_cost(float cost, float target) {
  return {(cost - target) * (cost - target), std::clamp(cost - target, -2.F, 2.F)};
}

/// Walks down one branch of a proof, and notes what the prover's moves on the way are worth.
class Walk {
 public:
  Walk(const Networks& networks, std::uint64_t seed)
      : random_(seed), evaluator_(networks), scout_(evaluator_) {}

  Lessons take() {
    const int first_lesson = 9 + skewed(kMostEmpty - 8, 1.3F);
    Bitboards<> board = random_.below(4) == 0 ? scattered() : opening();
    while (rank_moves(board)) {
      if (moves_[0].prospect.odds < -1 && happens(0.7F)) {
        board = board.after(skewed_move(3));  // The other side had better be the prover.
        continue;
      }
      if (count(board.empty) <= first_lesson) {
        for (const float skew : {2.F, 3.F, 5.F, 8.F})
          learn(board, skewed(std::ssize(moves_) - 1, skew) + 1);
        learn(board, 0);
      }
      board = board.after(moves_[0].move);
      if (!rank_moves(board)) break;
      board = board.after(skewed_move(3));
    }
    return std::move(lessons_);
  }

 private:
  float fraction() { return static_cast<float>(random_.below(1 << 20)) / (1 << 20); }
  bool happens(float chance) { return fraction() < chance; }
  /// Below the limit, and the nearer to 0 the greater the skew.
  int skewed(std::ptrdiff_t limit, float skew) {
    return static_cast<int>(static_cast<float>(limit) * std::pow(fraction(), skew));
  }
  Move skewed_move(float skew) { return moves_[skewed(std::ssize(moves_), skew)].move; }

  Bitboards<> opening() {
    Size size;
    while (size.width * size.height > 30) size = {random_.between(4, 7), random_.between(4, 7)};
    Bitboards<> board = board_to_solve(State(size));
    for (int ply = random_.between(0, 3); ply > 0; --ply) {
      Scout::list(board, moves_);
      board = board.after(skewed_move(1));
    }
    return board;
  }

  /// Like the endings of games on large boards: fewer queens, ragged areas and spare moves.
  Bitboards<> scattered() {
    Squares free = rectangle(random_.between(4, 5), random_.between(5, 7));
    const auto take = [&](int wanted) {
      Squares taken = 0;
      while (count(taken) < wanted) taken |= free & only(random_.between(0, kSquares - 1));
      free ^= taken;
      return taken;
    };
    const Squares mover = take(random_.between(1, kQueensPerSide));
    const Squares waiter = take(random_.between(1, kQueensPerSide));
    return {mover, waiter, take(std::min(count(free), random_.between(8, 20))),
            random_.between(-3, 3)};
  }

  /// False if nothing is left to choose.
  bool rank_moves(Bitboards<>& board) {
    board = reduced(board);
    if (scout_.wins_at_once(board, killers_)) return false;
    Scout::list(board, moves_);
    scout_.rank(board, moves_);
    return moves_.size() > 1;
  }

  static Bitboards<> reduced(const Bitboards<>& board) {
    return without_territories(board,
                               [](const Bitboards<>& region) { return count(region.empty); });
  }

  void learn(const Bitboards<>& board, std::size_t move) {
    const Bitboards<> reply = board.after(moves_[move].move);
    const auto exact = moves_[move].prospect.cost < kCostToTrySolving ? solve(reply) : std::nullopt;
    const Prospect truth = exact ? *exact : scout_.look_ahead(reduced(reply));
    // A guess from guesses is blurred, so it is sharpened again.
    const float chance = chance_of(1.1F * truth.odds);
    lessons_.chances.emplace_back(evaluator_.features(reply), chance);
    if (truth.odds > -kCertain && happens(std::max(chance, 0.05F)))
      lessons_.costs.emplace_back(evaluator_.features(reply), truth.cost);
  }

  std::optional<Prospect> solve(const Bitboards<>& board) {
    Allowance allowance({.nodes = kNodesOfSolve});
    try {
      // A solver of its own, or this would cost nothing after the position before it.
      const bool wins = Solver(1, 16 * kKiB, {}, evaluator_).wins(board, allowance);
      return {{wins ? -kCertain : kCertain, std::log(static_cast<float>(allowance.nodes() + 8))}};
    } catch (const Allowance::Spent&) {
      return std::nullopt;
    }
  }

  Random random_;
  Evaluator evaluator_;
  Scout scout_;
  Killers killers_;
  std::vector<Candidate> moves_;
  Lessons lessons_;
};

/// One network, with the samples of the last rounds.
struct Pupil {
  Measure measure;
  Samples Lessons::*subject;
  std::deque<Samples> rounds{};
  std::optional<Fitter> fitter{};
  double error = 0;

  void learn(const std::vector<Lessons>& games, std::size_t rounds_kept, int steps) {
    Samples& samples = rounds.emplace_back();
    for (const Lessons& game : games)
      samples.insert(samples.end(), (game.*subject).begin(), (game.*subject).end());
    if (rounds.size() > rounds_kept) rounds.pop_front();
    if (!fitter) fitter.emplace(samples, measure);
    error = fitter->fit(rounds, steps);
  }
};

Networks train(const Settings& settings, Console& console) {
  Networks networks{};
  std::array pupils{Pupil{miss_of_chance, &Lessons::chances}, Pupil{miss_of_cost, &Lessons::costs}};
  for (int round = 1; round <= settings.rounds; ++round) {
    // Early rounds know far less than the next, so they are short and soon dropped.
    std::vector<Lessons> games(settings.games * round / settings.rounds + 100);
    for_each_index(fmt::format("round {}", round), games.size(), settings.threads,
                   console.observer(), [&](std::size_t game, const ThreadContext& /*context*/) {
                     games[game] = Walk(networks, game * settings.rounds + round).take();
                   });
    for_each_index("fitting", pupils.size(), settings.threads, ignore_progress,
                   [&](std::size_t pupil, const ThreadContext& /*context*/) {
                     pupils[pupil].learn(games, std::min<std::size_t>(kRoundsKept, round / 3 + 1),
                                         round < settings.rounds ? 6'000 : 100'000);
                   });
    networks = {{}, pupils[0].fitter->network(), pupils[1].fitter->network()};
    console.note(fmt::format("round {}: {} positions, errors {:.3f} in chance and {:.2f} in cost",
                             round, pupils[0].rounds.back().size(), pupils[0].error,
                             pupils[1].error));
  }
  return networks;
}

void run(int argc, char** argv, Console& console) {
  Settings settings;
  MachineOptions machine;
  CommandLine command_line("train_amazons_solver", "Train the move order of the Amazons solver.",
                           "  train_amazons_solver > solver_networks.inc");
  command_line.option("--rounds", "N", "Rounds of playing and fitting",
                      [&](const std::string& text) { settings.rounds = parse_int(text, 1, 1000); });
  command_line.option("--games", "N", "Games in the last round",
                      [&](const std::string& text) { settings.games = parse_count(text, 1); });
  machine.add_to(command_line, console);
  if (!command_line.parse(argc, argv)) return;
  settings.threads = machine.threads();

  const Networks networks = train(settings, console);
  fmt::print("// train_amazons_solver --rounds {} --games {}\n", settings.rounds, settings.games);
  for (const Network& network : {networks.odds, networks.cost}) {
    fmt::print("{{{{{{\n");
    print(network);
    fmt::print("}}}}}},\n");
  }
}

}  // namespace
}  // namespace fourfold::core::amazons

int main(int argc, char** argv) {
  fourfold::core::Console console("train_amazons_solver");
  return console.run([&] { fourfold::core::amazons::run(argc, argv, console); });
}
