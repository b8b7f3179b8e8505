#include "amazons/match/match.hpp"

#include <deque>
#include <mutex>

#include "amazons/match/gtp_client.hpp"
#include "amazons/notation/sgf.hpp"
#include "plumbing/base/proportion.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core::amazons {
namespace {

namespace fs = std::filesystem;

class MatchRun {
 public:
  MatchRun(const Match& match, MatchScore& score) : match_(match), score_(score) {}

  void run() {
    std::error_code error;
    fs::create_directories(match_.folder, error);
    std::vector<int> unplayed;
    for (int game = 0; game < match_.games; ++game) {
      if (!count_saved(game)) unplayed.push_back(game);
    }
    // Each thread has a process of each contestant.
    std::deque<GtpClient> engines;
    for (int engine = 0; engine < 2 * match_.games_at_once; ++engine)
      engines.emplace_back(match_.contestants[engine % 2]);
    for_each_index("playing", unplayed.size(), match_.games_at_once, match_.observer,
                   [&](std::size_t index, const ThreadContext& context) {
                     play(unplayed[index], engines.begin() + 2 * context.thread, context.heartbeat);
                   });
  }

 private:
  static int contestant_with(Colour colour, int game) { return (game + colour) % 2; }

  [[nodiscard]] std::string path_of(int game) const {
    return match_.folder / fmt::format("game-{:04}.sgf", game + 1);
  }

  [[nodiscard]] GameInfo info_of(int game) const {
    const auto name = [&](Colour colour) {
      const Contestant& contestant = match_.contestants[contestant_with(colour, game)];
      return fmt::format("{} ({} s a move)", printable(contestant.command), contestant.seconds);
    };
    return {
        {"PW", name(kWhite)},
        {"PB", name(kBlack)},
        {"EV", fmt::format("size {}, seed {}, {} opening plies, {} s of grace", match_.size.text(),
                           match_.seed, match_.opening_plies, match_.grace)}};
  }

  [[nodiscard]] Game opening_of(int game) const {
    Random random(mix_in(match_.seed, game / 2));
    Game opening{State(match_.size)};
    for (int ply = 0; ply < match_.opening_plies && !opening.now().is_over(); ++ply)
      opening.play(random_move(opening.now(), random));
    return opening;
  }

  bool count_saved(int game) {
    const std::string path = path_of(game);
    if (std::error_code error; !fs::exists(path, error)) return false;
    try {
      if (!match_.resume) throw InputError("it exists", kGameExists);
      GameInfo saved = read_sgf(FileContents(path).bytes()).info;
      for (const auto& [name, value] : info_of(game)) {
        if (saved[name] != value)
          throw InputError("it is of another match: " + printable(saved[name]));
      }
      return count(game, saved["RE"]);
    } catch (const InputError& error) {
      throw InputError(error.problem().after(printable(path) + ": "));
    }
  }

  void play(int number, const std::deque<GtpClient>::iterator& engines,
            const Heartbeat& heartbeat) {
    ReplacementFile file(path_of(number));
    Game game = opening_of(number);
    GameInfo info = info_of(number);
    const auto save = [&] { file.commit(write_sgf(game, info)); };
    try {
      for (const int engine : {0, 1}) engines[engine].start_game(match_.size, heartbeat);
      while (!game.now().is_over())
        engines[contestant_with(game.now().mover(), number)].move(game, match_.grace);
      info["RE"] = result_property(game);
    } catch (const GtpClient::Loss& loss) {
      info["RE"] = result_property(game) + loss.mark;
      if (!loss.cause.empty())
        info["GC"] = fmt::format("{} {}", name_of(game.now().mover()), loss.cause);
    } catch (...) {
      if (std::ssize(game.moves()) > match_.opening_plies) save();
      throw;
    }
    save();

    const std::lock_guard lock(mutex_);
    count(number, info["RE"]);
    const Colour winner = opponent_of(game.now().mover());
    match_.on_game(fmt::format("game {}: {} wins as {} after {} moves{}", number + 1,
                               contestant_with(winner, number) == 0 ? "first" : "second",
                               name_of(winner), game.moves().size(),
                               info.contains("GC") ? ": " + info["GC"] : ""));
  }

  /// False if the result is that of no finished game.
  bool count(int game, std::string_view result) {
    if (!result.starts_with("W+") && !result.starts_with("B+")) return false;
    const int winner = contestant_with(result[0] == 'W' ? kWhite : kBlack, game);
    ++score_.wins[winner];
    if (result.ends_with('T')) ++score_.losses_on_time[1 - winner];
    if (result.ends_with('F')) ++score_.forfeits[1 - winner];
    return true;
  }

  const Match& match_;
  MatchScore& score_;
  std::mutex mutex_;
};

}  // namespace

std::string describe(const MatchScore& score) {
  std::string text = fmt::format("score: first {}, second {}\n", score.wins[0], score.wins[1]);
  if (score.games() == 0) return text;
  const Proportion won(score.wins[0], score.games());
  const auto elo = [](double share) { return 400 * std::log10(share / (1 - share)); };
  return text + fmt::format(
                    "Elo of first: {:+.0f}, 95% interval {:+.0f} to {:+.0f}\n"
                    "lost on time: first {}, second {}\nforfeits: first {}, second {}\n",
                    elo(won.share), elo(won.low), elo(won.high), score.losses_on_time[0],
                    score.losses_on_time[1], score.forfeits[0], score.forfeits[1]);
}

void play_match(const Match& match, MatchScore& score) { MatchRun(match, score).run(); }

}  // namespace fourfold::core::amazons
