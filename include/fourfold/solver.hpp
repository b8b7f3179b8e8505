#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fourfold/book.hpp"
#include "fourfold/play.hpp"

namespace fourfold::v1 {

struct SolverOptions {
  Size size{};
  int threads = 0;         ///< 0 for the cores that the process may use.
  std::size_t memory = 0;  ///< Bytes; 0 for the tools' default. Only what is needed is touched.
  std::optional<Book> book{};
  bool use_shipped_book = true;  ///< If `book` is empty.
};

struct Query {
  bool weak = false;  ///< Only win, draw or loss: 1, 0 or -1.
  Observer observer{};
};

/// The flags of `solve` that steer or limit a search.
struct SearchRequest {
  bool weak = false;
  Limits limits{};
  std::optional<int> max_depth{};
  bool bisects = false;  ///< The driver `null-window`, instead of MTD(f).
  std::optional<int> first_guess{};
};

/// Bounds on a score, which are equal unless a limit was met.
struct Proven {
  int lower = 0;
  int upper = 0;
  std::optional<int> estimate;  ///< By rollouts, where the depth was the limit.
  std::uint64_t nodes = 0;      ///< Of the position's own thread.
  double seconds = 0;
};

/// In `analyze_many`, a column that cannot be chosen.
constexpr std::int8_t kNoMoveScore = -128;

/// Solves positions of one game, and keeps what it learns for the next. Scores are for the side to
/// move: above 0 it wins, and the higher the sooner. Calls from several threads take turns.
class FOURFOLD_EXPORT Solver {
 public:
  explicit Solver(const SolverOptions& options = {});
  ~Solver();
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;

  [[nodiscard]] Size size() const;

  int solve(const Position& position, const Query& query = {});
  /// The scores in the same order, found on all threads.
  std::vector<int> solve_many(std::span<const Position> positions, const Query& query = {});
  /// For each column, the score of the player who chooses it; nothing if it cannot be chosen.
  std::vector<std::optional<int>> analyze(const Position& position, const Query& query = {});
  /// The most central of the best columns, the left one on a tie; nothing if the game is over.
  std::optional<int> best_move(const Position& position, const Query& query = {});
  /// The plies until the game ends with best play.
  int plies_left(const Position& position, const Observer& observer = {});
  /// The best move again and again, to the end of the game.
  std::vector<int> best_line(const Position& position, const Observer& observer = {});
  /// One column of `analyze`.
  int score_move(const Position& position, int column, const Query& query = {});
  /// The scores of `analyze` for one position after the other, found on all threads.
  std::vector<std::int8_t> analyze_many(std::span<const Position> positions,
                                        const Query& query = {});
  Proven search(const Position& position, const SearchRequest& request,
                const Observer& observer = {});

  /// A legal move within the limits, as `solve --play` chooses it. The game must not be over.
  ChosenMove choose_move(const Position& position, const Strength& strength = {},
                         const Observer& observer = {});
  /// The columns that `choose_move` gives, found on all threads. The limits are for each position.
  std::vector<int> choose_moves(std::span<const Position> positions, const Strength& strength = {},
                                const Observer& observer = {});
  /// Judges each move of a game from the empty board. The limits are for each position.
  std::vector<MoveReview> review(std::span<const int> columns, const Limits& limits = {},
                                 const Observer& observer = {});
  /// Asks the agent about each position, in order and on this thread. None may be over.
  Grading grade(const Agent& agent, std::span<const Position> positions, const Query& query = {});
  /// The positions of `bookgen sample`; fewer than asked for only if no more were found.
  std::vector<Position> sample(const SampleRequest& request, const Observer& observer = {});

  /// What all threads have searched since the solver was made or cleared.
  [[nodiscard]] std::uint64_t nodes() const;
  /// Forgets what it has proven.
  void clear();

 private:
  struct Data;

  std::unique_ptr<Data> data_;
};

}  // namespace fourfold::v1
