#pragma once

#include <deque>
#include <list>

#include "amazons/exact/solver.hpp"

namespace fourfold::core::amazons {

/// A test that a thread is waiting for, and that others may join.
struct OpenRoot {
  Test<> test;
  std::atomic<bool> is_open = true;
  std::vector<Stage> stages;
};

/// What the threads of a solver share.
struct Commons {
  int threads;
  std::size_t filling_memory;  ///< For each thread.
  OutcomeTable table;
  std::function<void(const Finding&)> on_costly;
  const ProspectNetworks* networks;
  /// Hashes of positions that some thread is in. They only affect the order of moves.
  std::vector<std::atomic<std::uint64_t>> busy;
  std::atomic<std::uint64_t> nodes = 0;

  std::mutex mutex{};
  std::list<std::shared_ptr<OpenRoot>> roots{};
};

/// One thread's depth-first search.
class SolverThread {
 public:
  SolverThread(Commons& commons, Allowance& allowance, const ThreadContext& context,
               bool is_helper);
  ~SolverThread();
  SolverThread(const SolverThread&) = delete;
  SolverThread& operator=(const SolverThread&) = delete;

  bool solve(const Test<>& test);
  /// Moves in territories count too.
  std::optional<Move> winning_move(const Test<>& test);

 private:
  /// The state of one node's search. Its list keeps its memory for the next at that depth.
  struct Frame {
    Test<> test;
    Stage stage{};
    std::vector<Candidate> open{};
    Killers killers{};
  };

  // `should_win` is a guess, which changes only the order of the work.
  bool wins_at_once(const Test<>& test);
  bool wins_later(const Test<>& given, bool should_win);
  bool search(const Test<>& test, bool should_win);
  bool try_moves(Frame& frame, bool should_win);
  void order_moves(Frame& frame, bool should_win);

  Frame& next_frame();
  Test<> reduced(const Test<>& test);
  int moves_in(Squares queens, Squares empty);
  [[nodiscard]] std::optional<bool> recall(const Test<>& test) const;
  void store(const PositionKey& key, SpareBounds bounds, std::uint64_t nodes);

  std::uint64_t take_nodes();
  void poll_if_due();
  void show_root();
  void close_root();

  Commons& commons_;
  Allowance& allowance_;
  const ThreadContext& context_;
  bool is_helper_;
  Scout scout_;
  std::deque<Frame> frames_;
  std::size_t depth_ = 0;
  std::uint64_t nodes_told_ = 0;
  std::uint64_t stores_ = 0;
  std::shared_ptr<OpenRoot> root_;
};

}  // namespace fourfold::core::amazons
