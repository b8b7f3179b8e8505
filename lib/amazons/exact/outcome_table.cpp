#include "amazons/exact/outcome_table.hpp"

#include <mutex>
#include <thread>
#include <utility>

#include "plumbing/system/machine.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr int kBitsPerQueen = 7;
constexpr std::size_t kSegmentBytes = 256 * kKiB;
/// Only one store in so many is counted, since threads would fight over the count.
constexpr std::uint64_t kStoresPerCount = 64;

std::uint64_t packed(Squares queens) {
  std::uint64_t squares = 0;
  for (const Square queen : each(queens)) squares = squares << kBitsPerQueen | (queen + 1);
  return squares;
}

Squares unpacked(std::uint64_t squares) {
  Squares queens = 0;
  for (int queen = 0; queen < 4; ++queen, squares >>= kBitsPerQueen) {
    const int field = static_cast<int>(squares % (1 << kBitsPerQueen));
    if (field > 0 && field <= kSquares) queens |= only(static_cast<Square>(field - 1));
  }
  return queens;
}

}  // namespace

BoardKey BoardKey::of(const Bitboards<>& board) {
  return {static_cast<std::uint64_t>(board.empty),
          packed(board.mover) | packed(board.waiter) << 28 |
              static_cast<std::uint64_t>(board.empty >> 96) << 56,
          static_cast<std::uint32_t>(board.empty >> 64)};
}

Bitboards<> BoardKey::board(int spare) const {
  const Squares empty = Squares{queens >> 56} << 96 | Squares{middle} << 64 | low;
  return {unpacked(queens), unpacked(queens >> 28), empty & kAllSquares, spare};
}

void OutcomeTable::Bucket::lock() {
  while (is_locked.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
}

OutcomeTable::OutcomeTable(std::size_t bytes)
    : most_segments_(std::bit_floor(std::max<std::size_t>(bytes / kSegmentBytes, 1))),
      segment_buckets_(std::max<std::size_t>(bytes / most_segments_ / sizeof(Bucket), 1)),
      memory_(most_segments_ * segment_buckets_ * sizeof(Bucket)) {}

OutcomeTable::Bucket& OutcomeTable::bucket_of(std::uint64_t hash) const {
  return memory_.as<Bucket>()[(hash & (segments_ - 1)) * segment_buckets_ +
                              ((hash >> 32) * segment_buckets_ >> 32)];
}

void OutcomeTable::prefetch(const Bitboards<>& board) const {
  const Bucket& bucket = bucket_of(BoardKey::of(board).hash());
  __builtin_prefetch(&bucket.entries);
  __builtin_prefetch(&bucket.is_locked);
}

SpareBounds OutcomeTable::bounds_of(const Bitboards<>& board) const {
  const BoardKey key = BoardKey::of(board);
  Bucket& bucket = bucket_of(key.hash());
  const std::lock_guard lock(bucket);
  for (const Entry& entry : bucket.entries) {
    if (entry.key == key && entry.cost != 0) return entry.bounds;
  }
  return {};
}

void OutcomeTable::store(const Bitboards<>& board, bool wins, std::uint64_t nodes) {
  const BoardKey key = BoardKey::of(board);
  const std::uint64_t hash = key.hash();
  if ((hash >> 26) % kStoresPerCount == 0) grow_if_due();
  Bucket& bucket = bucket_of(hash);
  const std::lock_guard lock(bucket);
  Entry* place = bucket.entries.data();
  for (Entry& entry : bucket.entries) {
    if (entry.cost < place->cost || entry.key == key) place = &entry;
    if (entry.key == key) break;
  }
  if (place->key != key || place->cost == 0) *place = {key};
  const auto spare = static_cast<std::int8_t>(board.spare);
  if (wins) place->bounds.enough = std::min(place->bounds.enough, spare);
  if (!wins) place->bounds.too_few = std::max(place->bounds.too_few, spare);
  place->cost = std::max<std::uint16_t>(place->cost, std::bit_width(nodes | 1));
}

/// Doubling sends an entry either to its old bucket or to that bucket's twin in the new half. Other
/// threads carry on meanwhile, and at worst miss an entry.
void OutcomeTable::grow_if_due() {
  const std::size_t segments = segments_;
  const std::size_t buckets = segments * segment_buckets_;
  if ((stores_ += kStoresPerCount) < 2 * buckets || segments == most_segments_ ||
      is_growing_.test_and_set())
    return;
  for (std::size_t index = 0; segments == segments_ && index < buckets; ++index) {
    Bucket& old = memory_.as<Bucket>()[index];
    const std::lock_guard lock(old);
    Entry* place = memory_.as<Bucket>()[buckets + index].entries.data();
    for (Entry& entry : old.entries) {
      if ((entry.key.hash() & segments) != 0) *place++ = std::exchange(entry, {});
    }
  }
  segments_ = std::max<std::size_t>(segments_, 2 * segments);
  is_growing_.clear();
}

}  // namespace fourfold::core::amazons
