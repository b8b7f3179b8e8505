// A book by cost for a player. Where its move is costly, the book has one, and covers all replies.
// Where it is cheap, the line ends: what follows is part of a proof that was cheap already.

#include <map>
#include <mutex>

#include "books/book/format.hpp"
#include "books/bookgen/forecast.hpp"
#include "books/by_cost/by_cost.hpp"
#include "game/play/best_move.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

constexpr Signature kCostJournalSignature{"CSJ", 1};
constexpr std::size_t kLinesInForecast = 8;

/// The positions in which a player has yet to move, by ply and up to mirror image. Each faces as it
/// was first reached, since lemmas are not mirrored.
class Frontier {
 public:
  Frontier(const Coverage& coverage, Sides side) : side_(side), plies_(coverage.ply + 1) {
    for (const Root& root : coverage.roots) add(root.position);
  }

  void add(const Position& position) {
    if (position.stones() >= std::ssize(plies_) || position.is_over()) return;
    if (!is_to_move(side_, position.stones())) {
      for (const int reply : position.legal_moves()) add(position.after(reply));
    } else if (!position.can_win_at_once()) {
      plies_[position.stones()].emplace(position.folded_key(), position);
    }
  }

  std::vector<Position> take(int ply) {
    std::vector<Position> positions;
    for (const auto& [key, position] : std::exchange(plies_[ply], {}))
      positions.push_back(position);
    return positions;
  }

 private:
  Sides side_;
  std::vector<std::map<Bits, Position>> plies_;
};

/// What the book says where the move is costly.
struct Decision {
  int score = 0;
  int column = 0;
};

/// The decisions so far, and the positions that need none. Any thread may use it.
class DecisionJournal {
 public:
  DecisionJournal(const std::string& path, const CostPlan& plan, const Notify& notify)
      : file_(path, header_of(plan)) {
    file_.take_header([&](ByteReader& in) {
      const std::string header = header_of(plan);
      if (in.take(std::min(header.size(), in.remaining())) == header) return;
      throw InputError(file_.name() +
                       " is damaged, or holds the unfinished work of another job; finish that, "
                       "delete the journal, or choose another output");
    });
    const auto take = [&](std::string_view record) {
      ByteReader in(record);
      Known& known = known_[read_key(in, Board::kMaxBits).low];
      known.is_trusted = in.get(2) == kSolverVersion;
      if (in.remaining() > 0) known.decision = {in.get_signed_byte(), in.get_byte()};
    };
    file_.replay(take, notify);
  }

  struct Known {
    std::optional<Decision> decision;
    bool is_trusted = true;  ///< This version of the solver found it.
  };

  [[nodiscard]] std::size_t size() const { return known_.size(); }
  [[nodiscard]] const Known* find(const Position& position) const {
    const auto found = known_.find(position.key());
    return found == known_.end() ? nullptr : &found->second;
  }

  void add(const Position& position, std::optional<Decision> decision) {
    ByteWriter out;
    write_key(out, {0, position.key()}, Board::kMaxBits);
    out.put(kSolverVersion, 2);
    if (decision) out.put(decision->column << 8 | static_cast<std::uint8_t>(decision->score), 2);
    const std::lock_guard lock(mutex_);
    file_.append(out.bytes());
    if (since_sync_.lap(2)) file_.sync();
  }

  void discard() { file_.discard(); }

 private:
  static std::string header_of(const CostPlan& plan) {
    ByteWriter out;
    kCostJournalSignature.write(out);
    plan.write(out);
    out.seal();
    return out.bytes();
  }

  RecordFile file_;
  std::map<Bits, Known> known_;
  std::mutex mutex_;
  Stopwatch since_sync_;
};

/// The order comes from a fresh solver, so the move does not depend on what `solver` has seen.
Moves fresh_order(const Position& position, int score, bool weak) {
  Solver fresh({.board = position.board()});
  return moves_to_try(fresh, position, score, weak, {});
}

Decision decide(const Position& position, bool weak, Solver& solver, const ThreadContext& context) {
  const int score = solver.score(position, {.weak = weak}, context);
  Budget unlimited;
  return {score, move_that_reaches(solver, position, least_to_keep(score, weak),
                                   fresh_order(position, score, weak), unlimited, context)
                     .value()};
}

}  // namespace

std::string follow_player_lines(const CostPlan& plan, const std::string& journal_path,
                                Solver& solver, const Observer& observer, const Notify& notify) {
  DecisionJournal journal(journal_path, plan, notify);
  if (journal.size() > 0)
    notify(fmt::format("resuming after {} positions of {}", journal.size(), journal_path));
  std::vector<std::vector<CostEntry>> entries(plan.coverage.ply + 2);
  for (const Sides side : each_of(plan.sides.value())) {
    Frontier frontier(plan.coverage, side);
    for (int ply = 0; ply <= plan.coverage.ply; ++ply) {
      const std::vector<Position> positions = frontier.take(ply);
      std::vector<std::optional<Decision>> decisions(positions.size());
      const auto work = [&](std::size_t index, const ThreadContext& context) {
        const Position& position = positions[index];
        const auto* known = journal.find(position);
        if (known != nullptr && known->is_trusted) {
          decisions[index] = known->decision;
          return;
        }
        if (known != nullptr ? known->decision.has_value()
                             : !try_cheaply(position, plan, nullptr, context.heartbeat))
          decisions[index] = decide(position, plan.coverage.weak, solver, context);
        journal.add(position, decisions[index]);
      };
      if (positions.empty()) continue;
      for_each_job(solver, fmt::format("following ply {}", ply), positions.size(), observer, work);
      for (std::size_t index = 0; index < positions.size(); ++index) {
        if (!decisions[index]) continue;
        const auto [score, column] = *decisions[index];
        if (column >= plan.coverage.board().width() || !positions[index].has_room(column))
          throw FileError(journal_path + ": not a usable journal: a move in it is impossible");
        const Position next = positions[index].after(column);
        entries[ply].emplace_back(positions[index], score, column);
        if (!next.is_over() && ply < plan.coverage.ply) entries[ply + 1].emplace_back(next, -score);
        frontier.add(next);
      }
    }
  }
  CostBookWriter writer(plan);
  for (int ply = 0; ply <= plan.coverage.ply; ++ply) writer.set(ply, std::move(entries[ply]));
  return writer.bytes();
}

void remove_player_journal(const CostPlan& plan, const std::string& journal_path) {
  DecisionJournal(journal_path, plan, ignore_note).discard();
}

/// Each ply is thinned to a few positions, which then stand for the others (Chen, 1992).
LinesForecast forecast_player_lines(const CostPlan& plan, double seconds,
                                    const Resources& resources) {
  LinesForecast forecast;
  const Stopwatch watch;
  for (const Sides side : each_of(plan.sides.value())) {
    Frontier frontier(plan.coverage, side);
    double weight = 1;
    for (int ply = 0; ply <= plan.coverage.ply; ++ply) {
      const std::vector<Position> positions = frontier.take(ply);
      const std::size_t trials = std::min(positions.size(), kLinesInForecast);
      if (trials > 0) weight *= static_cast<double>(positions.size()) / static_cast<double>(trials);
      for (std::size_t trial = 0; trial < trials; ++trial) {
        const Position& position = positions[trial * positions.size() / trials];
        const double before = processor_seconds();
        try {
          const bool is_cheap = try_cheaply(position, plan, nullptr, [&] {
                                  resources.observer({"trying a few lines", 0, 0});
                                  if (watch.seconds() > seconds) throw OutOfTime{};
                                }).has_value();
          forecast.seconds += weight * (processor_seconds() - before);
          if (is_cheap) continue;
        } catch (const OutOfTime&) {
          forecast.is_complete = false;
          return forecast;
        }
        forecast.entries += 2 * weight;
        frontier.add(position.after(fresh_order(position, 1, true)[0]));
      }
    }
  }
  return forecast;
}

}  // namespace fourfold::core
