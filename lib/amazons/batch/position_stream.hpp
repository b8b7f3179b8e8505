#pragma once

#include <deque>

#include "amazons/batch/batch.hpp"
#include "amazons/notation/position_reader.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core::amazons {

/// Reads the positions of a batch, and has them answered in order.
class PositionStream {
 public:
  struct Task {
    const PositionEntry& entry;  ///< It may be refused.
    bool is_kept;                ///< An earlier run has written its row.
    int thread;
    Limits limits;
  };
  /// Appends the row's text; for a kept row, how that text must start.
  using Answer = std::function<void(const Task&, std::string& text)>;

  explicit PositionStream(const PositionBatch& batch) : batch_(batch) {
    std::string given;
    for (const std::string& position : batch.positions)
      given += (position.empty() ? "start" : position) + '\n';
    reader_.emplace(bytes_of(given), batch.start);
  }

  /// Reads up to `most` ahead. Returns their number if that is all there are, or else `most`.
  int count_up_to(int most) {
    Arrival arrival = Arrival::kReady;
    PositionEntry entry;
    while (std::ssize(ahead_) < most && (arrival = read(entry, Wait{50})) == Arrival::kReady)
      ahead_.push_back(entry);
    return arrival == Arrival::kEnded ? static_cast<int>(ahead_.size()) : most;
  }

  /// The runner needs its threads, its header and its tick.
  void run(RowRunner runner, Output& output, const Answer& answer) {
    can_be_resumed_ = output.can_be_resumed();
    if (!can_be_resumed_) runner.on_saved = [] {};
    std::vector<PositionEntry> slots(runner.batch.slots());
    runner.batch.read = [&](std::size_t slot, Wait wait) {
      if (ahead_.empty()) return read(slots[slot], wait);
      slots[slot] = ahead_.front();
      ahead_.pop_front();
      return Arrival::kReady;
    };
    runner.work = [&](std::size_t slot, Kept kept, const ThreadContext& context,
                      std::string& text) {
      Limits limits = batch_.limits;
      limits.heartbeat = context.heartbeat;
      answer({slots[slot], kept != Kept::kNo, context.thread, limits}, text);
    };
    runner.count = [&](std::size_t slot, Kept kept) {
      const PositionEntry& entry = slots[slot];
      ++rows_written_;
      if (!entry.error.empty()) batch_.on_refused(entry.source + ": " + entry.error);
      return kept == Kept::kNo && entry.error.empty();
    };
    runner.has_lost_input = [&] { return has_lost_a_file_.load(); };
    runner.run(output);
  }

  [[nodiscard]] std::uint64_t rows_written() const { return rows_written_; }

 private:
  Arrival read(PositionEntry& entry, Wait wait) {
    for (; reader_ || next_path_ < batch_.paths.size(); reader_.reset()) {
      try {
        if (!reader_) {
          File& file = file_.emplace(File::open_to_read(batch_.paths[next_path_++]));
          if (file.is_terminal()) batch_.note("waiting for positions, such as: d1-d7/g7 g10-g8/d8");
          reader_.emplace(text_of(bytes_of(file), file.name()), batch_.start,
                          batch_.limits.heartbeat);
        }
        const Arrival arrival = reader_->next(entry, wait);
        entry.source = fmt::format("{}:{}", file_ ? file_->name() : "<argument>", entry.line);
        if (arrival != Arrival::kEnded) return arrival;
      } catch (const FileError& error) {
        has_lost_a_file_ = true;
        batch_.on_unreadable(error.what());
        // A later run may be able to read that file, and must not find other rows in its place.
        if (can_be_resumed_)
          throw FileError("stopping at that file, so that the run can be resumed");
      }
    }
    return Arrival::kEnded;
  }

  const PositionBatch& batch_;
  std::size_t next_path_ = 0;
  std::optional<File> file_;
  std::optional<PositionReader> reader_;
  std::deque<PositionEntry> ahead_;
  std::atomic<bool> has_lost_a_file_ = false;
  bool can_be_resumed_ = false;
  std::uint64_t rows_written_ = 0;
};

}  // namespace fourfold::core::amazons
