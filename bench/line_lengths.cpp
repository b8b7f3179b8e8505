// Compares five in a row with four, and with a plain alpha-beta search. Times are processor time.

#include <ctime>
#include <vector>

#include "game/connect4/sampler.hpp"
#include "game/search/solver.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

double seconds_for(const auto& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Alpha-beta on bitboards, with central moves first and a table of bounds.
class PlainSearch {
 public:
  /// A search that needs more is given up.
  static constexpr std::uint64_t kMostNodes = 30'000'000;
  std::uint64_t nodes = 0;

  // NOLINTNEXTLINE(misc-no-recursion)
  int search(const Position& position, int alpha, int beta) {
    if (++nodes > kMostNodes) return 0;
    Entry& entry = table_[hash_key(position.key()) % table_.size()];
    const Bounds known = entry.key == position.key() ? entry.bounds : possible_scores(position);
    if (known.is_exact() || known.lower >= beta) return known.lower;
    if (known.upper <= alpha) return known.upper;
    alpha = std::max(alpha, known.lower);
    beta = std::min(beta, known.upper);
    int best = -kInfiniteScore;
    for (int rank = 0; rank < position.board().width() && best < beta; ++rank) {
      const int column = position.board().central_column(rank);
      if (position.has_room(column))
        best = std::max(best, -search(position.after(column), -beta, -std::max(alpha, best)));
    }
    entry = {position.key(), known & Bounds{best > alpha ? best : -kInfiniteScore,
                                            best < beta ? best : kInfiniteScore}};
    return best;
  }

 private:
  struct Entry {
    Bits key = 0;
    Bounds bounds;
  };
  std::vector<Entry> table_ = std::vector<Entry>(1 << 21);
};

/// On positions that fill a sixth to a half of the board, for at most 20,000 nodes each.
double nodes_a_second(Board board) {
  Solver solver({.board = board});
  Sampler sampler(board, {board.cells() / 6, board.cells() / 2}, 1);
  std::uint64_t nodes = 0;
  const double seconds = seconds_for([&] {
    while (nodes < 2'000'000) {
      Budget budget{.nodes = 20'000};
      solver.solve(Position(board, sampler.next().value()), {}, budget);
      nodes += budget.nodes_spent;
    }
  });
  return static_cast<double>(nodes) / seconds;
}

/// On the first five positions that take the plain search from half a second to its limit.
void race_plain_search(Board board) {
  Sampler sampler(board, {board.cells() - 26, board.cells() - 23}, 1);
  for (int raced = 0; raced < 5;) {
    const Position position(board, sampler.next().value());
    PlainSearch plain;
    int score = 0;
    const double slow =
        seconds_for([&] { score = plain.search(position, -kInfiniteScore, kInfiniteScore); });
    if (slow < 0.5 || plain.nodes > PlainSearch::kMostNodes) continue;
    bool agrees = false;
    const double quick = seconds_for([&] { agrees = Solver({board}).score(position) == score; });
    fmt::print("{}: plain {:.2f} s, ours {:.4f} s, {:.0f} times as fast{}\n", board.name(), slow,
               quick, slow / quick, agrees ? "" : ", BUT THE SCORES DIFFER");
    ++raced;
  }
}

}  // namespace
}  // namespace fourfold::core

int main() {
  using namespace fourfold::core;
  for (const Board board : {Board(7, 6), Board(8, 7), Board(9, 7), Board(10, 8)}) {
    const double four = nodes_a_second(board);
    const double five = nodes_a_second(board.with_line_length(5));
    fmt::print("{}: {:.2f} million nodes a second for four, {:.2f} for five, which is {:.0f}%\n",
               board.name(), four / 1e6, five / 1e6, 100 * five / four);
  }
  for (const Board board : {Board(7, 6, 5), Board(9, 7, 5)}) race_plain_search(board);
}
