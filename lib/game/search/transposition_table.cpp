#include "game/search/transposition_table.hpp"

#include "game/search/table_buckets.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kFirstBuckets = 2 * kMiB / TranspositionTable::kBucketBytes;

template <class Bucket>
Bounds probe_bucket(const Bucket& bucket, Bits key) {
  for (int slot = 0; slot < Bucket::kSlots; ++slot) {
    if (!bucket.holds(slot, key)) continue;
    if (const TableEntry entry = bucket.read(slot); entry.key == key) return entry.bounds;
  }
  return {};
}

template <class Bucket>
void store_in_bucket(Bucket& bucket, TableEntry entry) {
  int victim = 0;
  int least_effort = TableEntry::kMaxEffort + 1;
  for (int slot = 0; slot < Bucket::kSlots; ++slot) {
    const TableEntry old = bucket.read(slot);
    if (old.key == entry.key) {
      bucket.write(slot,
                   {entry.key, entry.bounds & old.bounds, std::max(entry.effort, old.effort)});
      return;
    }
    if (const int effort = old.key == 0 ? -1 : old.effort; effort < least_effort) {
      least_effort = effort;
      victim = slot;
    }
  }
  // Evicting a dear entry ages another, or dear ones from long ago would fill the table for good.
  if (least_effort > 0) {
    const auto slot = static_cast<int>((hash_key(entry.key) >> 56) % Bucket::kSlots);
    TableEntry aged = bucket.read(slot);
    aged.effort = std::max(aged.effort - 1, 0);
    bucket.write(slot, aged);
  }
  bucket.write(victim, entry);
}

auto with_buckets(bool are_words, const Pages& memory, auto use) {
  return are_words ? use(memory.as<WordBucket>()) : use(memory.as<VersionedBucket>());
}

}  // namespace

TranspositionTable::TranspositionTable(Board board, std::size_t bytes)
    : one_word_entries_(board.bits() <= WordBucket::kKeyBits),
      bucket_limit_(std::max<std::size_t>(bytes / kBucketBytes, 1)),
      memory_(bucket_limit_ * kBucketBytes),
      buckets_in_use_(std::min(bucket_limit_, kFirstBuckets)) {}

Bounds TranspositionTable::probe(Bits key) const {
  return with_buckets(one_word_entries_, memory_,
                      [&](auto* buckets) { return probe_bucket(buckets[index(key)], key); });
}

void TranspositionTable::store(Bits key, Bounds bounds, std::uint64_t nodes) {
  const int effort =
      std::min(static_cast<int>(std::bit_width(nodes / 8)) / 3, TableEntry::kMaxEffort);
  with_buckets(one_word_entries_, memory_, [&](auto* buckets) {
    store_in_bucket(buckets[index(key)], {key, bounds, effort});
  });
}

void TranspositionTable::expect(std::uint64_t entries) {
  if (buckets_in_use_ == bucket_limit_) return;
  const std::size_t slots = one_word_entries_ ? WordBucket::kSlots : VersionedBucket::kSlots;
  if ((expected_entries_ += entries) < buckets_in_use_ * slots / 2) return;
  if (growing_.test_and_set()) return;
  with_buckets(one_word_entries_, memory_, [&]<class Bucket>(Bucket*) { grow<Bucket>(); });
  growing_.clear();
}

/// Other threads carry on meanwhile. At worst they miss an entry that is on its way up.
template <class Bucket>
void TranspositionTable::grow() {
  const std::size_t old_size = buckets_in_use_;
  const std::size_t new_size = std::min(2 * old_size, bucket_limit_);
  auto* buckets = memory_.as<Bucket>();
  buckets_in_use_ = new_size;
  for (std::size_t low = 0; low + old_size < new_size; ++low) {
    for (int slot = 0; slot < Bucket::kSlots; ++slot) {
      const TableEntry entry = buckets[low].read(slot);
      if (entry.key == 0 || index_among(entry.key, new_size) == low) continue;
      buckets[low + old_size].write(slot, entry);
      buckets[low].write(slot, {});
    }
  }
}

}  // namespace fourfold::core
