#include "amazons/match/match.hpp"

#include <deque>
#include <mutex>

#include "amazons/notation/sgf.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core::amazons {
namespace {

namespace fs = std::filesystem;

/// What follows `W+` or `B+` in SGF's result, for each Ending.
constexpr std::array<std::string_view, 4> kEndingMarks{"", "R", "T", "F"};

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
    std::deque<GtpClient> engines;
    for (int engine = 0; engine < 2 * match_.games_at_once; ++engine)
      engines.emplace_back(match_.contestants[engine % 2]);
    const auto show = [&](const Progress& /*progress*/) {
      const std::lock_guard lock(mutex_);
      match_.observer({"playing", static_cast<std::uint64_t>(score_.games()),
                       static_cast<std::uint64_t>(match_.games)});
    };
    for_each_index("playing", unplayed.size(), match_.games_at_once, show,
                   [&](std::size_t index, const ThreadContext& context) {
                     const int game = unplayed[index];
                     const auto engine = [&](Colour colour) {
                       return &engines[2 * context.thread + contestant_with(colour, game)];
                     };
                     play(game, {engine(kWhite), engine(kBlack)}, context.heartbeat);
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
      const std::string& result = saved["RE"];
      for (const Colour winner : {kWhite, kBlack}) {
        for (std::size_t ending = 0; ending < kEndingMarks.size(); ++ending) {
          if (result != mark_of({winner, static_cast<Ending>(ending)})) continue;
          count(game, {winner, static_cast<Ending>(ending)});
          return true;
        }
      }
      return false;
    } catch (const InputError& error) {
      throw InputError(error.problem().after(printable(path) + ": "));
    }
  }

  static std::string mark_of(const GameResult& result) {
    return result_property(result.winner, kEndingMarks[static_cast<int>(result.ending)]);
  }

  void play(int number, std::array<GtpClient*, 2> engines, const Heartbeat& heartbeat) {
    ReplacementFile file(path_of(number));
    Game game = opening_of(number);
    GameInfo info = info_of(number);
    const auto save = [&] {
      file.write(write_sgf(game, info));
      file.commit();
    };
    GameResult result;
    try {
      result = referee(game, engines, match_.grace, heartbeat);
    } catch (...) {
      if (std::ssize(game.moves()) > match_.opening_plies) save();
      throw;
    }
    info["RE"] = mark_of(result);
    if (!result.cause.empty()) info["GC"] = result.cause;
    save();

    const std::lock_guard lock(mutex_);
    count(number, result);
    match_.on_game(fmt::format("game {}: {} wins as {} after {} moves{}", number + 1,
                               contestant_with(result.winner, number) == 0 ? "first" : "second",
                               name_of(result.winner), game.moves().size(),
                               result.cause.empty() ? "" : ": " + result.cause));
  }

  void count(int game, const GameResult& result) {
    const int winner = contestant_with(result.winner, game);
    ++score_.wins[winner];
    if (result.ending == Ending::kTime) ++score_.losses_on_time[1 - winner];
    if (result.ending == Ending::kForfeit) ++score_.forfeits[1 - winner];
  }

  const Match& match_;
  MatchScore& score_;
  std::mutex mutex_;
};

}  // namespace

void play_match(const Match& match, MatchScore& score) { MatchRun(match, score).run(); }

}  // namespace fourfold::core::amazons
