#pragma once

#include <deque>

#include "amazons/exact/history.hpp"
#include "amazons/exact/scout.hpp"
#include "amazons/exact/solver.hpp"

namespace fourfold::core::amazons {

/// One thread's depth-first search. `should_win` is a guess, which changes only the order of work.
class Solver::Thread {
 public:
  Thread(Solver& solver, Allowance& allowance, bool is_helper)
      : solver_(solver),
        allowance_(allowance),
        is_helper_(is_helper),
        scout_(solver.evaluator_, [this] { poll_if_due(); }) {}
  ~Thread() {
    close_root();
    allowance_.add(take_nodes());
  }
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

  bool solve(const Bitboards<>& board) {
    const bool is_won = wins_at_once(board) || wins_later(board, true);
    close_root();
    return is_won;
  }

  /// Moves in territories count too. Those that are known to win come first.
  std::optional<Move> winning_move(const Bitboards<>& board) {
    if (!solve(board)) return std::nullopt;
    std::vector<Candidate> moves;
    Scout::list(board, moves);
    scout_.rank(board, moves);
    for (const bool searches : {false, true}) {
      for (const Candidate& candidate : moves) {
        const Bitboards<> reply = board.after(candidate.move);
        if (searches ? !solve(reply)
                     : surely_loses(reply) || solver_.table_.find(reduced(reply)) == false)
          return candidate.move;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr std::uint64_t kNodesPerPoll = 1024;
  static constexpr std::uint64_t kCostlyNodes = 10'000;
  /// Under a low limit cheaper results count as costly too, or the run would leave none.
  static constexpr std::uint64_t kCostlyShareOfLimit = 256;
  static constexpr std::size_t kDepthsShown = 4;
  /// With fewer squares, a search is too short to share.
  static constexpr int kSquaresToShare = 10;

  static constexpr std::size_t kMostLookedAhead = 32;
  /// Looking ahead from one move is worth it for each so many nodes of the proof, times the moves.
  static constexpr std::array<float, Scout::kLevels> kProofPerLook{100, 6'000, 360'000};
  static constexpr std::size_t kPromisingMoves = 16;
  static constexpr float kLongProof = 19;  // A cost of about half a minute.
  /// Below this rank, a move's proof costs less than the search for a better move would save.
  static constexpr float kGoodEnough = 6;

  /// The state of one node's search. Its list keeps its memory for the next at that depth.
  struct Frame {
    Bitboards<> board;
    std::size_t moves = 0;
    std::size_t failed = 0;
    std::vector<Candidate> open{};
    Killers killers{};  ///< Those that won at once,
    Killers winners{};  ///< and those that won later.
    History history{};
  };

  /// Unwinds the search to a node that another thread has decided.
  struct Overtaken {
    std::size_t depth;
  };

  bool wins_at_once(const Bitboards<>& board) {
    poll_if_due();
    return scout_.wins_at_once(board, next_frame().killers);
  }

  bool wins_later(const Bitboards<>& given, bool should_win) {
    const Bitboards<> board = reduced(given);
    if (surely_loses(board)) return false;
    if (board.empty != given.empty && wins_at_once(board)) return true;
    const std::optional<bool> known = solver_.table_.find(board);
    return known ? *known : search(board, should_win);
  }

  bool search(const Bitboards<>& board, bool should_win) {
    Frame& frame = next_frame();
    frame.board = board;
    const std::size_t depth = depth_++;
    next_frame().history.clear();
    const std::uint64_t nodes_before = scout_.nodes();
    bool is_won = false;
    try {
      // A spare move is as good as a pass, which is the way to win a zugzwang.
      const Bitboards<> passed = board.after_spare_move();
      is_won = (should_win && try_winners(frame)) || try_moves(frame, should_win) ||
               (board.spare > 0 && !wins_at_once(passed) && !wins_later(passed, true));
      depth_ = depth;
    } catch (const Overtaken& overtaken) {
      if (overtaken.depth < depth) throw;
      depth_ = depth;
      return wins_later(board, should_win);
    }
    const std::uint64_t nodes = scout_.nodes() - nodes_before;
    solver_.table_.store(board, is_won, nodes);
    if (solver_.on_costly_ &&
        nodes >= std::min(kCostlyNodes, allowance_.limits().nodes / kCostlyShareOfLimit))
      solver_.on_costly_(board, is_won, nodes);
    return is_won;
  }

  /// Mostly a move that won in a like position wins here too, and the others need not be listed.
  bool try_winners(Frame& frame) {
    frame.open.clear();
    for (const Killers::Killer& winner : frame.winners.latest) {
      if (winner.is_legal_on(frame.board)) frame.open.push_back({winner.move});
    }
    scout_.rank(frame.board, frame.open);
    if (frame.open.empty() || frame.open[0].rank > kGoodEnough) return false;
    const Bitboards<> reply = frame.board.after(frame.open[0].move);
    solver_.table_.prefetch(reduced(reply));
    return !wins_at_once(reply) && !wins_later(reply, false);
  }

  /// Once the first move has failed, all probably will, so those that another thread is in are put
  /// off.
  bool try_moves(Frame& frame, bool should_win) {
    order_moves(frame, should_win);
    const std::size_t listed = frame.open.size();
    if (has_known_winner(frame.board, first_moves(frame, should_win ? kPromisingMoves : listed)))
      return true;
    const bool shares = solver_.threads_ > 1 && count(frame.board.empty) >= kSquaresToShare;
    for (std::size_t next = 0; next < frame.open.size(); ++next) {
      const Candidate candidate = frame.open[next];
      const Bitboards<> reply = frame.board.after(candidate.move);
      const std::uint64_t hash = shares ? mix_in(mix_in(0, reply.empty), reply.waiter) : 0;
      std::atomic<std::uint64_t>& mark = solver_.busy_[hash & (solver_.busy_.size() - 1)];
      if (shares && mark.exchange(hash) == hash && (next > 0 || !should_win) && next < listed) {
        frame.open.push_back(candidate);
        continue;
      }
      const std::uint64_t nodes_before = scout_.nodes();
      const bool fails =
          (should_win && wins_at_once(reply)) || wins_later(reply, candidate.prospect.odds < 0);
      if (shares) mark = 0;
      if (should_win) frame.history.note(candidate, fails, scout_.nodes() - nodes_before);
      if (should_win && !fails) frame.winners.add(candidate.move);
      if (!fails) return true;
      ++frame.failed;
    }
    return false;
  }

  /// The table is far away, so all the moves are asked for before the first is waited for.
  bool has_known_winner(const Bitboards<>& board, std::span<const Candidate> moves) {
    replies_.clear();
    for (const Candidate& candidate : moves)
      solver_.table_.prefetch(replies_.emplace_back(reduced(board.after(candidate.move))));
    return std::ranges::any_of(
        replies_, [&](const Bitboards<>& reply) { return solver_.table_.find(reply) == false; });
  }

  /// Where all moves should fail, most do so at once, and only the others are ranked. Where one
  /// should win, the choice is worth the more care the larger its proof is going to be.
  void order_moves(Frame& frame, bool should_win) {
    const Bitboards<>& board = frame.board;
    std::vector<Candidate>& moves = frame.open;
    Scout::list(board, moves);
    if (depth_ == 1) drop_mirror_images(board, moves);
    frame.moves = moves.size();
    if (!should_win)
      std::erase_if(moves, [&](const Candidate& it) { return wins_at_once(board.after(it.move)); });
    frame.failed = frame.moves - moves.size();
    if (moves.empty()) return;
    scout_.rank(board, moves);
    if (!should_win) return;

    // A continued run has no history, and must take up a long proof by the same move.
    if (moves[0].prospect.cost > kLongProof) frame.history.clear();
    frame.history.correct(first_moves(frame, kPromisingMoves));
    for (std::size_t level = 0, most = kMostLookedAhead; level < Scout::kLevels; ++level) {
      const float worth = std::exp(moves[0].prospect.cost) / kProofPerLook[level] /
                          static_cast<float>(moves.size());
      if (worth < 2) return;
      const auto best = first_moves(frame, static_cast<std::size_t>(std::min<double>(worth, most)));
      scout_.refine(board, best, static_cast<int>(level));
      frame.history.correct(best);
      most = std::max<std::size_t>(best.size() / 3, 2);
    }
  }

  static std::span<Candidate> first_moves(Frame& frame, std::size_t most) {
    return std::span(frame.open).first(std::min(frame.open.size(), most));
  }

  /// Where a position is its own mirror image, a queen's moves are as good as those of its twin.
  static void drop_mirror_images(const Bitboards<>& board, std::vector<Candidate>& moves) {
    const Squares all = board.mover | board.waiter | board.empty;
    int far_column = 0;
    for (const Square square : each(all)) far_column = std::max(far_column, column_of(square));
    for (const bool flips_rows : {false, true}) {
      const auto twin = [&](Square square) {
        return flips_rows ? square_at(row_of(last_of(all)) - row_of(square), column_of(square))
                          : square_at(row_of(square), far_column - column_of(square));
      };
      const auto is_symmetric = [&](Squares squares) { return image_of(squares, twin) == squares; };
      if (!is_symmetric(board.mover) || !is_symmetric(board.waiter) || !is_symmetric(board.empty))
        continue;
      std::erase_if(moves, [&](const Candidate& it) { return twin(it.move.from) < it.move.from; });
    }
  }

  Frame& next_frame() { return depth_ < frames_.size() ? frames_[depth_] : frames_.emplace_back(); }

  Bitboards<> reduced(const Bitboards<>& board) {
    return without_territories(board, [&](const Bitboards<>& territory) {
      return moves_in(territory, solver_.table_, allowance_);
    });
  }

  std::uint64_t take_nodes() {
    const std::uint64_t nodes = scout_.nodes() - std::exchange(nodes_told_, scout_.nodes());
    solver_.nodes_ += nodes;
    return nodes;
  }

  void poll_if_due() {
    if (scout_.nodes() - nodes_told_ < kNodesPerPoll) return;
    allowance_.charge(take_nodes());
    if (!is_helper_ && depth_ > 0) show_root();
    for (std::size_t depth = 0; solver_.threads_ > 1 && depth < depth_; ++depth) {
      if (solver_.table_.find(frames_[depth].board)) throw Overtaken{depth};
    }
  }

  void show_root() {
    const std::lock_guard lock(solver_.mutex_);
    if (!root_) {
      root_ = solver_.roots_.emplace_back(std::make_shared<OpenRoot>());
      root_->board = frames_[0].board;
    }
    root_->refuted.clear();
    for (std::size_t depth = 0; depth < std::min(depth_, kDepthsShown); ++depth)
      root_->refuted.emplace_back(frames_[depth].failed, frames_[depth].moves);
  }

  void close_root() {
    if (!root_) return;
    const std::lock_guard lock(solver_.mutex_);
    root_->is_open = false;
    solver_.roots_.remove(std::exchange(root_, nullptr));
  }

  Solver& solver_;
  Allowance& allowance_;
  bool is_helper_;
  Scout scout_;
  std::deque<Frame> frames_;
  std::vector<Bitboards<>> replies_;
  std::size_t depth_ = 0;
  std::uint64_t nodes_told_ = 0;
  std::shared_ptr<OpenRoot> root_;
};

}  // namespace fourfold::core::amazons
