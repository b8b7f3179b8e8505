#pragma once

#include <atomic>
#include <optional>

#include "amazons/state/bitboards.hpp"
#include "plumbing/system/pages.hpp"

namespace fourfold::core::amazons {

/// A board in full, but for its spare moves, so that no two are ever taken for each other.
struct [[gnu::packed]] BoardKey {
  std::uint64_t low;     ///< Of the empty squares.
  std::uint64_t queens;  ///< Seven bits each, and then the highest empty squares.
  std::uint32_t middle;

  static BoardKey of(const Bitboards<>& board);
  /// What is off the board is left out.
  [[nodiscard]] Bitboards<> board(int spare) const;
  [[nodiscard]] std::uint64_t hash() const { return mix_in(middle, Squares{queens} << 64 | low); }
  bool operator==(const BoardKey&) const = default;
};

/// The mover loses with `too_few` spare moves or fewer, and wins with `enough` or more.
struct SpareBounds {
  std::int8_t too_few = INT8_MIN;
  std::int8_t enough = INT8_MAX;
};

/// What the threads of a solver have proven. It starts small and doubles as it fills, up to its
/// memory; after that the cheapest results give way.
class OutcomeTable {
 public:
  explicit OutcomeTable(std::size_t bytes);

  void prefetch(const Bitboards<>& board) const;
  [[nodiscard]] SpareBounds bounds_of(const Bitboards<>& board) const;
  /// Whether the mover wins, if that is known.
  [[nodiscard]] std::optional<bool> find(const Bitboards<>& board) const {
    const auto [too_few, enough] = bounds_of(board);
    if (board.spare > too_few && board.spare < enough) return std::nullopt;
    return board.spare >= enough;
  }
  void store(const Bitboards<>& board, bool wins, std::uint64_t nodes);

 private:
  struct Entry {
    BoardKey key{};
    SpareBounds bounds{};
    std::uint16_t cost = 0;  ///< 0 in an unused entry.
  };

  struct alignas(128) Bucket {
    std::array<Entry, 5> entries;
    std::atomic_flag is_locked;

    void lock();
    void unlock() { is_locked.clear(std::memory_order_release); }
  };

  [[nodiscard]] Bucket& bucket_of(std::uint64_t hash) const;
  void grow_if_due();

  std::size_t most_segments_;
  std::size_t segment_buckets_;
  Pages memory_;
  std::atomic<std::size_t> segments_ = 1;
  std::atomic<std::uint64_t> stores_ = 0;
  std::atomic_flag is_growing_;
};

}  // namespace fourfold::core::amazons
