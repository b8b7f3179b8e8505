#include "amazons/exact/solver_thread.hpp"

#include <cmath>
#include <utility>

#include "amazons/exact/filling.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr std::uint64_t kNodesPerPoll = 1024;
constexpr std::uint64_t kCostlyNodes = 10'000;
/// Under a low limit cheaper results count as costly too, or the run would leave none.
constexpr std::uint64_t kCostlyShareOfLimit = 256;
constexpr std::size_t kStagesShown = 4;
/// With fewer squares, a search is too short to share.
constexpr int kSquaresToShare = 10;

constexpr float kMostLookedAhead = 16;
/// Looking ahead from one move is worth it for each so many nodes of the proof, times the moves.
constexpr float kProofPerLook = 100;
constexpr float kTrustInLook = 0.75F;

/// Unwinds the search to a node that another thread has decided.
struct Overtaken {
  std::size_t depth;
};

PositionKey key_of(const Test<>& test) {
  return PositionKey({test.mover, test.waiter, test.empty});
}

bool is_surely_lost(const Test<>& test) {
  return surely_loses(test, range_of(test.mover, test.empty));
}

/// Where a position is its own mirror image, a queen's moves are as good as those of its twin.
void drop_mirror_images(const Test<>& test, std::vector<Candidate>& moves) {
  const Squares all = test.mover | test.waiter | test.empty;
  int far_column = 0;
  for (const Square square : each(all)) far_column = std::max(far_column, column_of(square));
  for (const bool flips_rows : {false, true}) {
    const auto twin_of = [&](Square square) {
      return flips_rows ? square_at(row_of(last_of(all)) - row_of(square), column_of(square))
                        : square_at(row_of(square), far_column - column_of(square));
    };
    const auto is_symmetric = [&](Squares squares) {
      for (const Square square : each(squares)) {
        if (!has(squares, twin_of(square))) return false;
      }
      return true;
    };
    if (!is_symmetric(test.mover) || !is_symmetric(test.waiter) || !is_symmetric(test.empty))
      continue;
    std::erase_if(moves, [&](const Candidate& it) { return twin_of(it.move.from) < it.move.from; });
  }
}

}  // namespace

SolverThread::SolverThread(Commons& commons, Allowance& allowance, const ThreadContext& context,
                           bool is_helper)
    : commons_(commons),
      allowance_(allowance),
      context_(context),
      is_helper_(is_helper),
      scout_(*commons.networks) {}

SolverThread::~SolverThread() {
  close_root();
  allowance_.spend(take_nodes());
}

bool SolverThread::solve(const Test<>& test) {
  const bool is_won = wins_at_once(test) || wins_later(test, true);
  close_root();
  return is_won;
}

/// Moves that are known to win come first.
std::optional<Move> SolverThread::winning_move(const Test<>& test) {
  std::vector<Candidate> moves;
  Scout::list(test, moves);
  scout_.rank(test, moves);
  for (const bool searches : {false, true}) {
    for (const Candidate& candidate : moves) {
      const Test<> reply = test.after(candidate.move);
      if (searches ? !solve(reply) : is_surely_lost(reply) || recall(reduced(reply)) == false)
        return candidate.move;
    }
  }
  return std::nullopt;
}

bool SolverThread::wins_at_once(const Test<>& test) {
  poll_if_due();
  return scout_.wins_at_once(test, next_frame().killers);
}

bool SolverThread::wins_later(const Test<>& given, bool should_win) {
  const Test<> test = reduced(given);
  if (is_surely_lost(test)) return false;
  if (test.empty != given.empty && wins_at_once(test)) return true;
  const std::optional<bool> known = recall(test);
  return known ? *known : search(test, should_win);
}

bool SolverThread::search(const Test<>& test, bool should_win) {
  Frame& frame = next_frame();
  frame.test = test;
  const std::size_t depth = depth_++;
  const std::uint64_t nodes_before = scout_.nodes();
  bool is_won = false;
  try {
    // A spare move is as good as a pass, which is the way to win a zugzwang.
    const Test<> passed = test.after_spare_move();
    is_won = try_moves(frame, should_win) ||
             (test.spare > 0 && !wins_at_once(passed) && !wins_later(passed, true));
    depth_ = depth;
  } catch (const Overtaken& overtaken) {
    if (overtaken.depth < depth) throw;
    depth_ = depth;
    return wins_later(test, should_win);
  }
  const Finding finding{key_of(test), test.spare, is_won, scout_.nodes() - nodes_before};
  store(finding.key, SpareBounds::from(test.spare, is_won), finding.nodes);
  if (commons_.on_costly &&
      finding.nodes >= std::min(kCostlyNodes, allowance_.limits().nodes / kCostlyShareOfLimit))
    commons_.on_costly(finding);
  return is_won;
}

/// Once the first move has failed, all probably will, so those that another thread is in are put
/// off.
bool SolverThread::try_moves(Frame& frame, bool should_win) {
  order_moves(frame, should_win);
  const std::size_t listed = frame.open.size();
  const bool shares = commons_.threads > 1 && count(frame.test.empty) >= kSquaresToShare;
  for (std::size_t next = 0; next < frame.open.size(); ++next) {
    const Candidate candidate = frame.open[next];
    const Test<> reply = frame.test.after(candidate.move);
    const std::uint64_t hash = shares ? mix_in(mix_in(0, reply.empty), reply.waiter) : 0;
    std::atomic<std::uint64_t>& mark = commons_.busy[hash & (commons_.busy.size() - 1)];
    if (shares && mark.exchange(hash) == hash && (next > 0 || !should_win) && next < listed) {
      frame.open.push_back(candidate);
      continue;
    }
    const bool fails =
        (should_win && wins_at_once(reply)) || wins_later(reply, candidate.prospect.odds < 0);
    if (shares) mark = 0;
    if (!fails) return true;
    ++frame.stage.failed;
  }
  return false;
}

/// Where all moves should fail, most do so at once, and only the others are ranked. Where one
/// should win, the choice is worth the more care the larger its proof is going to be.
void SolverThread::order_moves(Frame& frame, bool should_win) {
  const Test<>& test = frame.test;
  std::vector<Candidate>& moves = frame.open;
  Scout::list(test, moves);
  if (depth_ == 1) drop_mirror_images(test, moves);
  frame.stage = {0, static_cast<int>(moves.size())};
  if (!should_win) {
    frame.stage.failed = static_cast<int>(std::erase_if(moves, [&](const Candidate& candidate) {
      return wins_at_once(test.after(candidate.move));
    }));
  }
  if (moves.empty()) return;
  scout_.rank(test, moves);
  if (!should_win) return;

  const auto size = static_cast<float>(moves.size());
  const float worth = std::exp(moves[0].prospect.cost) / (kProofPerLook * size);
  if (worth < 2) return;
  const auto first =
      std::span(moves).first(static_cast<std::size_t>(std::min({size, worth, kMostLookedAhead})));
  for (Candidate& candidate : first) {
    poll_if_due();
    const Prospect better = scout_.look_ahead(reduced(test.after(candidate.move)));
    candidate.rank = std::lerp(candidate.rank, better.rank(), kTrustInLook);
  }
  std::sort(first.begin(), first.end());
}

SolverThread::Frame& SolverThread::next_frame() {
  return depth_ < frames_.size() ? frames_[depth_] : frames_.emplace_back();
}

Test<> SolverThread::reduced(const Test<>& test) {
  return without_territories(
      test, [&](Squares queens, Squares empty) { return moves_in(queens, empty); });
}

/// The table keeps a territory as a position with no waiter, which a tie of moves just loses.
int SolverThread::moves_in(Squares queens, Squares empty) {
  Squares left = empty;
  for (const Square queen : each(queens)) walk(queen, left);
  if (left == 0) return count(empty);
  const PositionKey key({queens, 0, empty});
  if (const SpareBounds known = commons_.table.find(key); known.too_few + 1 == known.enough)
    return -known.too_few;
  const Filling filling = fill({queens, empty}, allowance_, commons_.filling_memory);
  if (!filling.is_longest) throw Allowance::Spent{};
  const auto moves = static_cast<int>(filling.moves.size());
  store(key, {static_cast<std::int8_t>(-moves), static_cast<std::int8_t>(1 - moves)},
        kNodesPerPoll);
  return moves;
}

std::optional<bool> SolverThread::recall(const Test<>& test) const {
  const SpareBounds known = commons_.table.find(key_of(test));
  return known.decide(test.spare) ? std::optional(test.spare >= known.enough) : std::nullopt;
}

void SolverThread::store(const PositionKey& key, SpareBounds bounds, std::uint64_t nodes) {
  constexpr int kStoresPerCount = 64;
  commons_.table.store(key, bounds, nodes);
  if (++stores_ % kStoresPerCount == 0) commons_.table.count_stores(kStoresPerCount);
}

std::uint64_t SolverThread::take_nodes() {
  const std::uint64_t nodes = scout_.nodes() - std::exchange(nodes_told_, scout_.nodes());
  commons_.nodes += nodes;
  return nodes;
}

void SolverThread::poll_if_due() {
  if (scout_.nodes() - nodes_told_ < kNodesPerPoll) return;
  context_.heartbeat();
  allowance_.charge(take_nodes());
  if (!is_helper_ && depth_ > 0) show_root();
  for (std::size_t depth = 0; commons_.threads > 1 && depth < depth_; ++depth) {
    if (recall(frames_[depth].test)) throw Overtaken{depth};
  }
}

void SolverThread::show_root() {
  const std::lock_guard lock(commons_.mutex);
  if (!root_) {
    root_ = commons_.roots.emplace_back(std::make_shared<OpenRoot>());
    root_->test = frames_[0].test;
  }
  root_->stages.clear();
  for (std::size_t depth = 0; depth < std::min(depth_, kStagesShown); ++depth)
    root_->stages.push_back(frames_[depth].stage);
}

void SolverThread::close_root() {
  if (!root_) return;
  const std::lock_guard lock(commons_.mutex);
  root_->is_open = false;
  commons_.roots.remove(std::exchange(root_, nullptr));
}

}  // namespace fourfold::core::amazons
