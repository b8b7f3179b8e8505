#include "records/inputs.hpp"

#include <cmath>
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"

namespace fourfold::core {

std::string describe_refusal(const Source& source, const RawRecord& raw, const Record& record) {
  return fmt::format("{}:{}: {}", source.name, raw.line, record.error);
}

Inputs::Inputs(std::vector<std::string> positions, std::vector<std::string> paths,
               ReadOptions options, InputEvents events)
    : positions_(std::move(positions)),
      paths_(std::move(paths)),
      options_(std::move(options)),
      events_(std::move(events)) {
  sources_.push_back({"<argument>", options_.dialect, "read as one position"});
  // An argument is a position and nothing else, so `4 4` is two moves.
  LineScores& scores = sources_[0].dialect.layout.line_scores;
  if (scores != LineScores::kAlways) scores = LineScores::kNever;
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
    records_in_finished_files_ = ++records_;
    return Arrival::kReady;
  }
  while (reader_ || next_path_ < paths_.size()) {
    try {
      if (!reader_) {
        file_.emplace(File::open_to_read(paths_[next_path_++]));
        reader_.emplace(bytes_of(*file_), file_->name(), options_, events_.heartbeat);
        is_introduced_ = false;
      }
      const Arrival arrival = reader_->next(record, wait);
      if (arrival == Arrival::kReady && !is_introduced_) introduce_source();
      source = &sources_.back();
      if (arrival == Arrival::kReady && ++records_ % 256 == 1) update_estimate();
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

void Inputs::introduce_source() {
  is_introduced_ = true;
  const Source& source =
      sources_.emplace_back(Source{file_->name(), reader_->dialect(), reader_->account()});
  if (!reader_->is_plain()) events_.notify(fmt::format("{}: {}", source.name, source.account));
  update_estimate();
}

/// Takes the files to come to have as many records to a byte as those so far.
void Inputs::update_estimate() {
  const double bytes = bytes_in_finished_files_ + static_cast<double>(file_->size());
  const double rows = reader_->estimated_rows();
  if (bytes_in_all_ <= 0 || bytes <= 0 || rows <= 0) return;
  estimated_total_ = static_cast<std::uint64_t>(
      std::round((static_cast<double>(records_in_finished_files_) + rows) * bytes_in_all_ / bytes));
}

}  // namespace fourfold::core
