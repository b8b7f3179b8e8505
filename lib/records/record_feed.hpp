#pragma once

#include <atomic>
#include <functional>

#include "jobs/shard.hpp"
#include "records/inputs.hpp"

namespace fourfold::core {

using ReadRecord = std::function<Arrival(RawRecord&, const Source*&, Wait)>;

/// A record in a slot of a batch.
struct FedRecord {
  RawRecord raw;
  const Source* source = nullptr;
  Record record;
  std::size_t long_bytes = 0;
};

/// Feeds one shard's records to a batch. It lets in only a few MiB of long ones at a time, so that
/// the batch's ring cannot fill the memory.
class RecordFeed {
 public:
  RecordFeed(ReadRecord read, Shard shard) : read_(std::move(read)), shard_(shard) {}

  /// Sets all but `slot.record`, which is left to `interpret`.
  Arrival next(FedRecord& slot, Wait wait);
  /// For a record that is done with. True if it was long: its slot should then give up its memory.
  bool release(const FedRecord& slot);

 private:
  ReadRecord read_;
  Shard shard_;
  std::uint64_t records_read_ = 0;
  alignas(64) std::atomic<std::size_t> long_bytes_ = 0;
};

}  // namespace fourfold::core
