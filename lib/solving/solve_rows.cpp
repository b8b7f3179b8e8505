#include "solving/solve_rows.hpp"

#include <fmt/core.h>

#include <set>

#include "support/text.hpp"

namespace fourfold {
namespace {

/// Only a few MiB of rows longer than this are in the ring at once, so that it cannot fill the
/// memory.
constexpr std::size_t kLongRow = 4 * kKiB;

std::size_t size_of(const RawRecord& raw) {
  std::size_t size = raw.text.size() + raw.error.size();
  for (const Extra& extra : raw.extras)
    size += sizeof extra + extra.name.size() + extra.value.size();
  return size;
}

class RowRun {
 public:
  RowRun(Solver& solver, RowFormat& format, const RowJob& job)
      : solver_(solver), format_(format), job_(job), rows_to_skip_(job.rows_present) {}

  RowTotals run() {
    Batch batch{.threads = solver_.options().threads};
    slots_.resize(batch.slots());
    batch.read = [&](std::size_t slot, Wait wait) { return read(slots_[slot], wait); };
    batch.work = [&](std::size_t slot, const Seat& seat) { work(slots_[slot], seat); };
    batch.write = [&](std::size_t slot) { write(slots_[slot]); };
    batch.tick = [&] {
      flush();
      job_.on_progress(rows_done_);
    };
    batch.rest = job_.on_waiting_for_input;
    batch.help = [&](const Seat& seat) { return solver_.help(seat); };
    batch.run();
    if (!begun_) unwritten_ += begin(nullptr);
    flush();
    return totals_;
  }

 private:
  struct Slot {
    Row row;
    std::string text;
    bool is_present = false;
    std::size_t long_bytes = 0;
  };

  std::string begin(const RawRecord* first) {
    begun_ = true;
    std::string header = format_.begin(first);
    if (header.empty() || rows_to_skip_ == 0) return header;
    --rows_to_skip_;
    return {};
  }

  Arrival read(Slot& slot, Wait wait) {
    if (long_bytes_in_ring_ > 4 * kMiB) return Arrival::kNotYet;
    do {
      const Arrival arrival = job_.read(slot.row.raw, slot.row.source, wait);
      if (arrival != Arrival::kReady) return arrival;
    } while (!job_.shard.takes(records_read_++));
    slot.text.clear();
    if (!begun_) slot.text = begin(&slot.row.raw);
    slot.is_present = rows_to_skip_ > 0;
    if (slot.is_present) --rows_to_skip_;
    const std::size_t size = size_of(slot.row.raw);
    slot.long_bytes = size > kLongRow ? size : 0;
    if (slot.long_bytes > 0) long_bytes_in_ring_ += size;
    return Arrival::kReady;
  }

  void work(Slot& slot, const Seat& seat) {
    Row& row = slot.row;
    interpret(row.raw, row.source->dialect, row.record);
    if (slot.is_present) return;
    if (row.record.error.empty())
      row.answer = answer(solver_, row.record.position, job_.question, seat);
    format_.format(row, slot.text);
  }

  void write(Slot& slot) {
    const Row& row = slot.row;
    ++rows_done_;
    if (!row.record.error.empty()) {
      job_.on_refused(row);
    } else if (!slot.is_present) {
      ++totals_.answered;
      totals_.nodes += row.answer.nodes;
      if (row.answer.limit_expired) ++totals_.limits_expired;
    }
    if (const auto name = format_.homeless_extra(row.raw);
        name && homeless_.size() < 20 && homeless_.insert(*name).second) {
      job_.notify(fmt::format(
          "{}:{}: {} is left out, since the first row has no such column; --format jsonl keeps all",
          row.source->name, row.raw.line, quote(*name)));
    }
    unwritten_ += slot.text;
    if (unwritten_.size() >= 64 * kKiB) flush();
    if (slot.long_bytes > 0) long_bytes_in_ring_ -= std::exchange(slot, {}).long_bytes;
  }

  void flush() {
    // After a failed write nothing is tried twice.
    const std::string text = std::exchange(unwritten_, {});
    if (!text.empty()) job_.write(text);
  }

  Solver& solver_;
  RowFormat& format_;
  const RowJob& job_;
  std::vector<Slot> slots_;
  std::atomic<std::size_t> long_bytes_in_ring_ = 0;

  // Of the thread that reads.
  alignas(64) std::uint64_t rows_to_skip_;
  std::uint64_t records_read_ = 0;
  bool begun_ = false;

  // Of the thread that writes.
  alignas(64) std::string unwritten_;
  std::uint64_t rows_done_ = 0;
  RowTotals totals_;
  std::set<std::string> homeless_;
};

}  // namespace

RowTotals solve_rows(Solver& solver, RowFormat& format, const RowJob& job) {
  return RowRun(solver, format, job).run();
}

}  // namespace fourfold
