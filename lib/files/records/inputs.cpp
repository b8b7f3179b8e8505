#include "files/records/inputs.hpp"

#include <cmath>
#include <filesystem>

#include "plumbing/base/format.hpp"

namespace fourfold::core {

Inputs::Inputs(std::vector<std::string> positions, std::vector<std::string> paths,
               ReadOptions options, InputEvents events)
    : given_(positions.size()),
      paths_(std::move(paths)),
      options_(std::move(options)),
      events_(std::move(events)) {
  std::vector<Turn> turns;
  for (Record& record : given_) {
    record = read_position(positions[turns.size()], options_);
    turns.push_back(record.turn);
    record.source = "<argument>";
    record.line = turns.size();
  }
  refuse_mixed_beginners(
      turns, [&](std::size_t index, const char* cause) { given_[index].error = cause; });
  for (const std::string& path : paths_) {
    std::error_code error;
    const auto size = std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, error);
    bytes_in_all_ += error ? -std::numeric_limits<double>::infinity() : static_cast<double>(size);
  }
}

Arrival Inputs::next(Record& record, Wait wait) {
  if (records_ < given_.size()) {
    record = std::move(given_[records_]);
    records_in_finished_files_ = ++records_;
    return Arrival::kReady;
  }
  while (reader_ || next_path_ < paths_.size()) {
    try {
      if (!reader_) {
        file_.emplace(File::open_to_read(paths_[next_path_++]));
        reader_.emplace(bytes_of(*file_), names_.emplace_back(file_->name()), options_,
                        events_.heartbeat);
      }
      const Arrival arrival = reader_->next(record, wait);
      if (arrival == Arrival::kReady) {
        record.source = names_.back();
        if (record.casts_doubt) next_path_ = paths_.size();
        if (records_ == records_in_finished_files_ && !reader_->is_plain())
          events_.notify(fmt::format("{}: {}", record.source, reader_->account()));
        if ((records_++ - records_in_finished_files_) % 256 == 0) update_estimate();
      }
      if (arrival != Arrival::kEnded) return arrival;
      bytes_in_finished_files_ += static_cast<double>(file_->size());
    } catch (const FileError& error) {
      failure_ = error.problem().cause;
      events_.fail(error);
    }
    records_in_finished_files_ = records_;
    reader_.reset();
  }
  estimated_total_ = records_;
  return Arrival::kEnded;
}

/// Takes the files to come to have as many records to a byte as those so far.
void Inputs::update_estimate() {
  const double bytes = bytes_in_finished_files_ + static_cast<double>(file_->size());
  const double rows = reader_->estimated_rows();
  if (bytes_in_all_ <= 0 || bytes <= 0 || rows <= 0) return;
  estimated_total_ = static_cast<std::uint64_t>(
      std::round((static_cast<double>(records_in_finished_files_) + rows) * bytes_in_all_ / bytes));
}

Arrival RecordFeed::next(Record& record, std::size_t& long_bytes, Wait wait) {
  constexpr std::size_t kLongRecord = 4 * kKiB;
  if (long_bytes_ > 4 * kMiB) return Arrival::kNotYet;
  do {
    const Arrival arrival = read_(record, wait);
    if (arrival != Arrival::kReady) return arrival;
  } while (!shard_.takes(records_read_++) && !record.ends_file);  // That concerns every shard.
  long_bytes = record.text.size() + record.error.size();
  for (const Cell& extra : record.extras) long_bytes += extra.bytes();
  if (long_bytes <= kLongRecord) long_bytes = 0;
  if (long_bytes > 0) long_bytes_ += long_bytes;
  return Arrival::kReady;
}

bool RecordFeed::release(std::size_t long_bytes) {
  if (long_bytes > 0) long_bytes_ -= long_bytes;
  return long_bytes > 0;
}

}  // namespace fourfold::core
