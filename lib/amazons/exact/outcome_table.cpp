#include "amazons/exact/outcome_table.hpp"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

#include "plumbing/system/machine.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr int kBitsPerQueen = 7;
constexpr std::size_t kSegmentBytes = 256 * kKiB;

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

PositionKey::PositionKey(const Snapshot& position)
    : low(static_cast<std::uint64_t>(position.empty)),
      queens(packed(position.mover) | packed(position.waiter) << 28 |
             static_cast<std::uint64_t>(position.empty >> 96) << 56),
      middle(static_cast<std::uint32_t>(position.empty >> 64)) {}

Snapshot PositionKey::position() const {
  const Squares empty = Squares{queens >> 56} << 96 | Squares{middle} << 64 | low;
  return {unpacked(queens), unpacked(queens >> 28), empty & kAllSquares};
}

SpareBounds SpareBounds::from(int spare, bool wins) {
  SpareBounds bounds;
  (wins ? bounds.enough : bounds.too_few) = static_cast<std::int8_t>(spare);
  return bounds;
}

void OutcomeTable::Bucket::lock() {
  while (is_locked.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
}

OutcomeTable::OutcomeTable(std::size_t bytes)
    : most_segments_(std::bit_floor(std::max<std::size_t>(bytes / kSegmentBytes, 1))),
      segment_buckets_(std::max<std::size_t>(bytes / most_segments_ / sizeof(Bucket), 1)),
      memory_(most_segments_ * segment_buckets_ * sizeof(Bucket)) {}

std::uint64_t OutcomeTable::hash_of(std::uint64_t low, std::uint64_t queens, std::uint32_t middle) {
  return mix_in(middle, Squares{queens} << 64 | low);
}

OutcomeTable::Bucket& OutcomeTable::bucket_at(std::uint64_t hash, std::size_t segments) const {
  return memory_.as<Bucket>()[(hash & (segments - 1)) * segment_buckets_ +
                              ((hash >> 32) * segment_buckets_ >> 32)];
}

OutcomeTable::Bucket& OutcomeTable::bucket_of(const PositionKey& key) const {
  return bucket_at(hash_of(key.low, key.queens, key.middle), segments_);
}

SpareBounds OutcomeTable::find(const PositionKey& key) const {
  Bucket& bucket = bucket_of(key);
  const std::lock_guard lock(bucket);
  for (const Entry& entry : bucket.entries) {
    if (entry.has(key)) return entry.bounds;
  }
  return {};
}

void OutcomeTable::store(const PositionKey& key, SpareBounds bounds, std::uint64_t nodes) {
  auto cost = static_cast<std::uint8_t>(std::bit_width(nodes | 1));
  Bucket& bucket = bucket_of(key);
  const std::lock_guard lock(bucket);
  Entry* place = bucket.entries.data();
  for (Entry& entry : bucket.entries) {
    if (entry.cost < place->cost) place = &entry;
    if (!entry.has(key)) continue;
    bounds = {std::max(bounds.too_few, entry.bounds.too_few),
              std::min(bounds.enough, entry.bounds.enough)};
    cost = std::max(cost, entry.cost);
    place = &entry;
    break;
  }
  *place = {key.low, key.queens, key.middle, bounds, cost};
}

/// Doubling sends an entry either to its old bucket or to that bucket's twin in the new half. Other
/// threads carry on meanwhile, and at worst miss an entry.
void OutcomeTable::count_stores(std::uint64_t stores) {
  const std::size_t segments = segments_;
  const std::size_t buckets = segments * segment_buckets_;
  if ((stores_ += stores) < 2 * buckets || segments == most_segments_ || is_growing_.test_and_set())
    return;
  for (std::size_t index = 0; segments == segments_ && index < buckets; ++index) {
    Bucket& old = memory_.as<Bucket>()[index];
    const std::lock_guard lock(old);
    Entry* place = memory_.as<Bucket>()[buckets + index].entries.data();
    for (Entry& entry : old.entries) {
      if ((hash_of(entry.low, entry.queens, entry.middle) & segments) != 0)
        *place++ = std::exchange(entry, {});
    }
  }
  segments_ = std::max<std::size_t>(segments_, 2 * segments);
  is_growing_.clear();
}

}  // namespace fourfold::core::amazons
