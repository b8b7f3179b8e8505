#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "game/connect4/oracle.hpp"
#include "game/search/busy_nodes.hpp"
#include "game/search/lemma_store.hpp"
#include "game/search/policy.hpp"
#include "game/search/transposition_table.hpp"
#include "game/search/watcher.hpp"
#include "plumbing/system/instruction_set.hpp"

namespace fourfold::core {

struct SearchStats {
  std::uint64_t nodes = 0;       ///< Positions with a real choice of moves that were expanded.
  std::uint64_t table_hits = 0;  ///< Moves decided by the shared table or by a lemma.
  std::uint64_t book_hits = 0;

  SearchStats& operator+=(const SearchStats& other) {
    nodes += other.nodes;
    table_hits += other.table_hits;
    book_hits += other.book_hits;
    return *this;
  }
};

/// The shortcuts that rest on an argument. Each can be turned off, to test it against the rest.
struct Shortcuts {
  bool follow_up = true;       ///< Bounds from answering each move on top of it.
  bool lemmas = true;          ///< One proof serves all positions that have what it relies on.
  bool mirror_keys = true;     ///< A position and its mirror image share an entry.
  bool delay = true;           ///< Bounds from keeping away from some cells.
  bool frozen_columns = true;  ///< Some columns are followed up, and only the rest is searched.

  static constexpr Shortcuts none() { return {false, false, false, false, false}; }
};

struct KernelSetup {
  Board board;
  Shortcuts shortcuts;
  const Policy* policy = nullptr;
  int table_horizon = 0;
  int thread = 0;
  LemmaStore* lemmas = nullptr;
  TranspositionTable* table = nullptr;
  BusyNodes* busy_nodes = nullptr;  ///< Null for a single thread.
  const Oracle* book = nullptr;     ///< May be null.
  Watcher* watcher = nullptr;       ///< May be null.
};

/// A null-window search, built for one word size and instruction set. It goes in steps, so that its
/// thread can stop it, or take turns between two.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Starts to prove that the score reaches `target`, or that it does not. The position must have
  /// no `immediate_score`.
  virtual void begin(const Position& position, int target) = 0;
  /// Searches at most so many more nodes; true once the test is decided. Until then, the lemmas
  /// that the next node needs are on their way from memory.
  virtual bool advance(std::uint64_t nodes) = 0;
  /// The bound that decides the test, or none yet.
  [[nodiscard]] virtual Bounds answer() const = 0;
  /// Follows each `begin`, whether the test is decided or not.
  virtual void end() noexcept = 0;

  /// Those moves that a test would search, in the order in which it would; no test may be under
  /// way.
  virtual Moves order_moves(const Position& position, int target) = 0;

  /// Before the first test of a position: forgets the moves that worked last, but no lemma.
  virtual void start_position() = 0;

  [[nodiscard]] virtual const SearchStats& stats() const = 0;
};

std::unique_ptr<Kernel> make_kernel(InstructionSet set, const KernelSetup& setup);

// One definition each in kernel/portable.cpp, kernel/avx2.cpp and kernel/avx512.cpp.
namespace portable {
std::unique_ptr<Kernel> make_kernel(const KernelSetup& setup);
}
namespace avx2 {
std::unique_ptr<Kernel> make_kernel(const KernelSetup& setup);
}
namespace avx512 {
std::unique_ptr<Kernel> make_kernel(const KernelSetup& setup);
}

}  // namespace fourfold::core
