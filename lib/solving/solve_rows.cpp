#include "solving/solve_rows.hpp"

#include <set>

#include "base/format.hpp"
#include "notation/moves.hpp"

namespace fourfold::core {
namespace {

RowWorkers own_threads(Solver& solver, const Question& question) {
  return {solver.options().threads,
          [&](const Position& position, const ThreadContext& context) {
            return answer(solver, position, question, context);
          },
          [&](const ThreadContext& context) { return solver.help(context); }};
}

class RowRun {
 public:
  RowRun(Solver& solver, RowFormat& format, const RowJob& job)
      : solver_(solver),
        workers_(job.workers.value_or(own_threads(solver, job.question))),
        format_(format),
        job_(job),
        feed_(job.read, job.shard),
        rows_to_skip_(job.rows_present) {}

  RowTotals run() {
    Batch batch{.threads = workers_.threads};
    slots_.resize(batch.slots());
    batch.read = [&](std::size_t slot, Wait wait) { return read(slots_[slot], wait); };
    batch.work = [&](std::size_t slot, const ThreadContext& context) {
      work(slots_[slot], context);
    };
    batch.write = [&](std::size_t slot) { write(slots_[slot]); };
    batch.tick = [&] {
      flush();
      job_.on_progress(totals_);
    };
    batch.rest = job_.on_waiting_for_input;
    batch.help = workers_.help;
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
  };

  std::string begin(const RawRecord* first) {
    begun_ = true;
    std::string header = format_.begin(first);
    if (header.empty() || rows_to_skip_ == 0) return header;
    --rows_to_skip_;
    return {};
  }

  Arrival read(Slot& slot, Wait wait) {
    if (const Arrival arrival = feed_.next(slot.row, wait); arrival != Arrival::kReady)
      return arrival;
    slot.text.clear();
    if (!begun_) slot.text = begin(&slot.row.raw);
    slot.is_present = rows_to_skip_ > 0;
    if (slot.is_present) --rows_to_skip_;
    return Arrival::kReady;
  }

  void work(Slot& slot, const ThreadContext& context) {
    Row& row = slot.row;
    interpret(row.raw, row.source->dialect, row.record);
    if (slot.is_present) return;
    if (row.record.error.empty() && job_.reviews) {
      review(row, context);
    } else if (row.record.error.empty()) {
      row.answer = workers_.answer(row.record.position, context);
    }
    format_.format(row, slot.text);
  }

  void review(Row& row, const ThreadContext& context) {
    if (!row.record.is_move_list) {
      row.record.error = "a review needs the moves of a game, and this is a board";
      return;
    }
    Moves moves;
    play_moves(row.record.text, solver_.options().board, row.source->dialect.zero_based, &moves);
    row.review = review_game(solver_, moves, job_.question, context);
    row.answer = {.limit_expired = row.review.limits_expired > 0, .nodes = row.review.nodes};
  }

  void write(Slot& slot) {
    const Row& row = slot.row;
    ++totals_.rows;
    if (!row.record.error.empty()) {
      job_.on_refused(row);
    } else if (!slot.is_present) {
      ++totals_.answered;
      totals_.nodes += row.answer.nodes;
      if (row.answer.limit_expired) ++totals_.limits_expired;
    }
    if (const auto loss = format_.left_out(row.raw);
        loss && losses_.size() < 20 && losses_.insert(*loss).second) {
      job_.notify(
          {fmt::format("{}:{}: {}", row.source->name, row.raw.line, *loss), kColumnLeftOut});
    }
    unwritten_ += slot.text;
    if (unwritten_.size() >= 64 * kKiB) flush();
    if (feed_.release(row)) std::exchange(slot, {});
  }

  void flush() {
    // After a failed write nothing is tried twice.
    const std::string text = std::exchange(unwritten_, {});
    if (!text.empty()) job_.write(text);
  }

  Solver& solver_;
  RowWorkers workers_;
  RowFormat& format_;
  const RowJob& job_;
  std::vector<Slot> slots_;
  RecordFeed feed_;

  // Of the thread that reads.
  alignas(64) std::uint64_t rows_to_skip_;
  bool begun_ = false;

  // Of the thread that writes.
  alignas(64) std::string unwritten_;
  RowTotals totals_;
  std::set<std::string> losses_;
};

}  // namespace

RowTotals solve_rows(Solver& solver, RowFormat& format, const RowJob& job) {
  return RowRun(solver, format, job).run();
}

}  // namespace fourfold::core
