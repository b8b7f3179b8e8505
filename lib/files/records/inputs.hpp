#pragma once

#include <atomic>

#include "files/records/record_reader.hpp"
#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

struct InputEvents {
  /// Something that the user should know, such as how a file was understood.
  Notify notify = ignore_note;
  /// A file cannot be read, or not to its end. The others still are.
  std::function<void(const FileError&)> fail = [](const FileError& error) { throw error; };
  Heartbeat heartbeat = [] {};
};

/// The records of positions given directly, and then of files, one after another. A record that
/// casts doubt on those before it is the last.
class Inputs {
 public:
  Inputs(std::vector<std::string> positions, std::vector<std::string> paths, ReadOptions options,
         InputEvents events);

  /// The record's source lasts as long as this object.
  Arrival next(Record& record, Wait wait);

  [[nodiscard]] const Dialect& dialect() const { return options_.dialect; }
  /// How the file of the last record is read, in words; empty if it is refused.
  [[nodiscard]] std::string account() const {
    return reader_ ? reader_->account() : "read as one position";
  }
  /// The number of records in all, if the sizes of the files allow a guess, and otherwise 0. Any
  /// thread may ask.
  [[nodiscard]] std::uint64_t estimated_total() const { return estimated_total_; }
  /// The cause for the last file that could not be read to its end, if there was one.
  [[nodiscard]] const std::optional<Cause>& failure() const { return failure_; }

 private:
  void update_estimate();

  std::vector<Record> given_;
  std::vector<std::string> paths_;
  ReadOptions options_;
  InputEvents events_;

  std::deque<std::string> names_;
  std::size_t next_path_ = 0;
  std::optional<File> file_;
  std::optional<RecordReader> reader_;

  std::uint64_t records_ = 0;
  std::uint64_t records_in_finished_files_ = 0;
  double bytes_in_all_ = 0;
  double bytes_in_finished_files_ = 0;
  std::atomic<std::uint64_t> estimated_total_ = 0;
  std::optional<Cause> failure_;
};

using ReadRecord = std::function<Arrival(Record&, Wait)>;

/// Feeds one shard's records to a batch. It lets in only a few MiB of long ones at a time, so that
/// the batch's ring cannot fill the memory.
class RecordFeed {
 public:
  RecordFeed(ReadRecord read, Shard shard) : read_(std::move(read)), shard_(shard) {}

  /// `long_bytes` is what the record counts for, until it is handed to `release`.
  Arrival next(Record& record, std::size_t& long_bytes, Wait wait);
  /// True if the record was long: its slot should then give up its memory.
  bool release(std::size_t long_bytes);

 private:
  ReadRecord read_;
  Shard shard_;
  std::uint64_t records_read_ = 0;
  alignas(64) std::atomic<std::size_t> long_bytes_ = 0;
};

}  // namespace fourfold::core
