#include "amazons/notation/position_files.hpp"

namespace fourfold::core::amazons {

PositionFiles::PositionFiles(const std::vector<std::string>& positions,
                             const std::vector<std::string>& paths, const State& start,
                             Events events)
    : start_(start), events_(std::move(events)), paths_(paths.begin(), paths.end()) {
  std::string given;
  for (const std::string& position : positions)
    given += (position.empty() ? "start" : position) + '\n';
  if (given.empty() && paths_.empty()) paths_.emplace_back("-");
  reader_.emplace(bytes_of(given), start_);
}

int PositionFiles::count_up_to(int most) {
  Arrival arrival = Arrival::kReady;
  SourcedEntry found;
  while (std::ssize(ahead_) < most && (arrival = read(found, Wait{50})) == Arrival::kReady)
    ahead_.push_back(found);
  return arrival == Arrival::kEnded ? static_cast<int>(ahead_.size()) : most;
}

Arrival PositionFiles::next(SourcedEntry& found, Wait wait) {
  if (ahead_.empty()) return read(found, wait);
  found = ahead_.front();
  ahead_.pop_front();
  return Arrival::kReady;
}

Arrival PositionFiles::read(SourcedEntry& found, Wait wait) {
  while (reader_ || !paths_.empty()) {
    try {
      if (!reader_) open_next();
      found.source = file_ ? file_->name() : "<argument>";
      if (const Arrival arrival = reader_->next(found.entry, wait); arrival != Arrival::kEnded)
        return arrival;
    } catch (const FileError& error) {
      events_.on_error(error);
    }
    reader_.reset();
  }
  return Arrival::kEnded;
}

void PositionFiles::open_next() {
  const std::string path = paths_.front();
  paths_.pop_front();
  file_.emplace(File::open_to_read(path));
  if (file_->is_terminal()) events_.on_terminal();
  reader_.emplace(text_of(bytes_of(*file_), file_->name()), start_, events_.heartbeat);
}

}  // namespace fourfold::core::amazons
