#include "interfaces/routes/analysis.hpp"

#include "solving/answer.hpp"

namespace fourfold::core {
namespace {

using Source = SourcedScore::Source;

constexpr double kSecondsToFirstReport = 0.02;
constexpr double kSecondsPerReport = 0.2;
constexpr std::uint64_t kNodesInFirstRound = 20'000;
/// A search that is cut short loses a little of its work, so the rounds grow quickly.
constexpr std::uint64_t kGrowthPerRound = 4;

class Analyst {
 public:
  Analyst(Solver& solver, const Position& position, double seconds, const ThreadContext& context,
          const std::function<void(const Analysis&)>& report)
      : solver_(solver),
        position_(position),
        report_(report),
        budget_{.seconds = seconds},
        context_{context.thread, [this, &context] {
                   context.heartbeat();
                   if (budget_.watch.seconds() >= next_report_) send_report();
                 }} {}

  void run() {
    look_up();
    for (auto nodes = kNodesInFirstRound; has_time() && has_open_move(); nodes *= kGrowthPerRound) {
      for (const int column : position_.legal_moves()) search_move(column, nodes);
    }
    find_line();
    for (auto& move : analysis_.moves) {
      if (move && move->source == Source::kPending) move->source = Source::kLimit;
    }
    if (analysis_.score.source == Source::kPending) analysis_.score.source = Source::kLimit;
    analysis_.is_done = true;
    send_report();
  }

 private:
  [[nodiscard]] bool has_time() const { return budget_.watch.seconds() < budget_.seconds; }

  [[nodiscard]] bool has_open_move() const {
    return std::any_of(analysis_.moves.begin(), analysis_.moves.end(),
                       [](const auto& move) { return move && !move->bounds.is_exact(); });
  }

  static void narrow(SourcedScore& score, Bounds bounds, Source source) {
    score.bounds &= bounds;
    if (score.source == Source::kPending && score.bounds.is_exact()) score.source = source;
  }

  [[nodiscard]] SourcedScore without_search(const Position& position) const {
    SourcedScore score;
    narrow(score, possible_scores(position), Source::kRules);
    const Oracle* book = solver_.options().book;
    if (!score.bounds.is_exact() && book != nullptr && position.stones() <= book->deepest_ply())
      narrow(score, book->probe(position), Source::kBook);
    return score;
  }

  void look_up() {
    analysis_.score = without_search(position_);
    analysis_.moves.resize(position_.board().width());
    for (const int column : position_.legal_moves()) {
      const SourcedScore reply = without_search(position_.after(column));
      analysis_.moves[column] = {-reply.bounds, reply.source};
    }
    if (!position_.is_over()) sum_up();
  }

  void search_move(int column, std::uint64_t nodes) {
    SourcedScore& move = *analysis_.moves[column];
    const Position after = position_.after(column);
    budget_.nodes = budget_.nodes_spent + nodes;
    for (const bool weak : {true, false}) {
      if (!has_time() || move.bounds.is_exact()) return;
      const Query query{.weak = weak, .known = -move.bounds, .on_bounds = [&](Bounds bounds) {
                          narrow(move, -bounds, Source::kSearch);
                        }};
      narrow(move, -solver_.solve(after, query, budget_, context_), Source::kSearch);
      if (position_.is_symmetric()) analysis_.moves.rbegin()[column] = move;
      sum_up();
    }
  }

  /// The position is worth as much as its best move.
  void sum_up() {
    Bounds best = Bounds::exactly(-kInfiniteScore);
    for (const auto& move : analysis_.moves) {
      if (!move) continue;
      best = {std::max(best.lower, move->bounds.lower), std::max(best.upper, move->bounds.upper)};
    }
    narrow(analysis_.score, best, Source::kSearch);
  }

  void find_line() {
    if (!analysis_.score.bounds.is_exact()) return;
    const Question question{.query = {.known = analysis_.score.bounds},
                            .seconds = budget_.seconds - budget_.watch.seconds(),
                            .wants_line = true};
    analysis_.line = answer(solver_, position_, question, context_).line;
  }

  void send_report() {
    const Moves columns = position_.legal_moves();
    const auto best = std::find_if(columns.begin(), columns.end(), [&](int column) {
      return analysis_.moves[column]->bounds.lower >= analysis_.score.bounds.upper;
    });
    if (best != columns.end()) analysis_.best = *best;
    analysis_.seconds = budget_.watch.seconds();
    next_report_ = analysis_.seconds + kSecondsPerReport;
    report_(analysis_);
  }

  Solver& solver_;
  const Position& position_;
  const std::function<void(const Analysis&)>& report_;
  Budget budget_;
  ThreadContext context_;
  Analysis analysis_;
  double next_report_ = kSecondsToFirstReport;
};

}  // namespace

void analyse_in_steps(Solver& solver, const Position& position, double seconds,
                      const ThreadContext& context,
                      const std::function<void(const Analysis&)>& report) {
  Analyst(solver, position, seconds, context, report).run();
}

}  // namespace fourfold::core
