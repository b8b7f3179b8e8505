#include "records/record_feed.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kLongRecord = 4 * kKiB;
constexpr std::size_t kMostLongBytes = 4 * kMiB;

}  // namespace

Arrival RecordFeed::next(FedRecord& slot, Wait wait) {
  if (long_bytes_ > kMostLongBytes) return Arrival::kNotYet;
  do {
    const Arrival arrival = read_(slot.raw, slot.source, wait);
    if (arrival != Arrival::kReady) return arrival;
  } while (!shard_.takes(records_read_++));
  const std::size_t size = slot.raw.bytes();
  slot.long_bytes = size > kLongRecord ? size : 0;
  if (slot.long_bytes > 0) long_bytes_ += size;
  return Arrival::kReady;
}

bool RecordFeed::release(const FedRecord& slot) {
  if (slot.long_bytes > 0) long_bytes_ -= slot.long_bytes;
  return slot.long_bytes > 0;
}

}  // namespace fourfold::core
