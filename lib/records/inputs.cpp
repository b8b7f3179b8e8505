#include "records/inputs.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "base/text.hpp"

namespace fourfold {

std::string describe_refusal(const Source& source, const RawRecord& raw, const Record& record) {
  return fmt::format("{}:{}: {}", source.name, raw.line, record.error);
}

Inputs::Inputs(std::vector<std::string> positions, std::vector<std::string> paths,
               ReadOptions options, bool detect_zero_based, InputEvents events)
    : positions_(std::move(positions)),
      paths_(std::move(paths)),
      options_(std::move(options)),
      detect_zero_based_(detect_zero_based && !options_.dialect.zero_based),
      events_(std::move(events)) {
  sources_.push_back({"<argument>", options_.dialect});
  // An argument is a position and nothing else, so `4 4` is two moves.
  sources_[0].dialect.has_scores = options_.dialect.has_scores.value_or(false);
  for (const std::string& path : paths_) {
    std::error_code error;
    const auto size = std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, error);
    bytes_in_all_ += error ? -std::numeric_limits<double>::infinity() : static_cast<double>(size);
  }
}

Arrival Inputs::next(RawRecord& record, const Source*& source, Wait wait) {
  if (records_ < positions_.size()) {
    record = {.line = records_ + 1, .text = std::string(trim(positions_[records_]))};
    if (record.text.empty()) record.text = "start";
    source = &sources_.front();
    ++records_;
    return Arrival::kReady;
  }
  while (reader_ || next_path_ < paths_.size()) {
    try {
      if (!reader_) open(paths_[next_path_++]);
      const Arrival arrival = reader_->next(record, wait);
      source = &sources_.back();
      if (arrival == Arrival::kReady && ++records_ % 16 == 0) update_estimate();
      if (arrival != Arrival::kEnded) return arrival;
      bytes_in_finished_files_ += static_cast<double>(file_->size());
    } catch (const FileError& error) {
      events_.fail(error);
    }
    reader_.reset();
  }
  estimated_total_ = records_;
  return Arrival::kEnded;
}

void Inputs::open(const std::string& path) {
  file_.emplace(File::open_to_read(path));
  ReadOptions options = options_;
  if (detect_zero_based_ && file_->is_regular()) {
    const std::uint64_t start = file_->tell();
    RecordReader survey(bytes_of(*file_), file_->name(), options);
    try {
      options.dialect.zero_based = counts_from_zero(survey, options.dialect, events_.heartbeat);
    } catch (const FileError&) {
      // The real reading meets the damage too, after the records before it.
    }
    file_->seek(start);
    if (options.dialect.zero_based) {
      events_.notify(
          fmt::format("{}: reading columns as counted from 0, since it has a 0 and no {}; "
                      "--one-based prevents that",
                      file_->name(), options.dialect.board.width()));
    }
  }
  sources_.push_back({file_->name(), options.dialect});
  reader_.emplace(bytes_of(*file_), file_->name(), options);
}

/// Counts the text still in the buffer as unread, which is exact unless the file is compressed.
void Inputs::update_estimate() {
  const bool is_due = records_ < 4096 || records_ % 4096 == 0;
  if (bytes_in_all_ <= 0 || !is_due) return;
  const auto offset = static_cast<double>(file_->tell());
  const auto unread = static_cast<double>(reader_->buffered_bytes());
  if (unread >= offset) return;
  estimated_total_ = static_cast<std::uint64_t>(static_cast<double>(records_) * bytes_in_all_ /
                                                (bytes_in_finished_files_ + offset - unread));
}

}  // namespace fourfold
