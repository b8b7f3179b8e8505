#include "plumbing/jobs/row_runner.hpp"

#include <utility>
#include <vector>

#include "plumbing/base/format.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

constexpr std::uint64_t kLastRows = 20;

bool starts_as_expected(std::string_view row, std::string_view expected) {
  for (std::size_t any = 0; (any = expected.find(kAnyValue)) != std::string_view::npos;) {
    if (!row.starts_with(expected.substr(0, any))) return false;
    row.remove_prefix(any);
    expected.remove_prefix(any + 1);
    // The value ends where the expected text goes on, but not within quotes.
    const std::size_t end =
        row.find(expected.substr(0, 1), row.starts_with('"') ? row.find('"', 1) : 0);
    if (end == std::string_view::npos) return false;
    row.remove_prefix(end);
  }
  return row.starts_with(expected);
}

class RowRun {
 public:
  RowRun(const RowRunner& runner, Output& output)
      : runner_(runner),
        output_(output),
        slots_(runner.batch.slots()),
        kept_to_read_(output.rows_present()) {}

  void run() {
    Batch batch = runner_.batch;
    batch.read = [&](std::size_t slot, std::chrono::milliseconds wait) { return read(slot, wait); };
    batch.work = [&](std::size_t slot, const ThreadContext& context) {
      runner_.work(slot, slots_[slot].kept, context, slots_[slot].text);
    };
    batch.write = [&](std::size_t slot) { write(slot); };
    batch.tick = [&] {
      flush();
      if (has_results_) output_.start();
      runner_.batch.tick();
    };
    batch.run();
    if (!header_) make_header(std::nullopt);
    if (!has_rows_) put(*header_, is_header_kept_);
    if (output_.next_kept_row()) output_.refuse_to_resume("it has more rows than the input");
    flush();
    if (has_results_ || (!has_rows_ && !runner_.has_lost_input())) output_.start();
    output_.save();
  }

 private:
  struct Slot {
    std::string text;
    Kept kept = Kept::kNo;
  };

  void make_header(std::optional<std::size_t> slot) {
    header_ = runner_.header(slot);
    is_header_kept_ = !header_->empty() && kept_to_read_ > 0;
    kept_to_read_ -= is_header_kept_ ? 1 : 0;
  }

  Arrival read(std::size_t slot, std::chrono::milliseconds wait) {
    if (const Arrival arrival = runner_.batch.read(slot, wait); arrival != Arrival::kReady)
      return arrival;
    if (!header_) make_header(slot);
    slots_[slot].text.clear();
    slots_[slot].kept = kept_to_read_ == 0            ? Kept::kNo
                        : kept_to_read_-- > kLastRows ? Kept::kYes
                                                      : Kept::kAmongLast;
    return Arrival::kReady;
  }

  void write(std::size_t slot) {
    if (!std::exchange(has_rows_, true)) put(header_.value(), is_header_kept_);
    auto& [text, kept] = slots_[slot];
    has_results_ = runner_.count(slot, kept) || has_results_;
    put(text, kept != Kept::kNo);
    if (text.capacity() > 4 * kKiB) std::string().swap(text);
    if (unwritten_.size() >= 64 * kKiB) flush();
  }

  void put(const std::string& text, bool is_kept) {
    if (!is_kept) {
      unwritten_ += text;
    } else if (++rows_checked_; !starts_as_expected(output_.next_kept_row().value_or(""), text)) {
      output_.refuse_to_resume(
          fmt::format("its row {} is not what the input gives there", rows_checked_));
    }
  }

  void flush() {
    // After a failed write nothing is tried twice.
    const std::string text = std::exchange(unwritten_, {});
    if (text.empty()) return;
    runner_.before_writing();
    output_.write(text);
  }

  const RowRunner& runner_;
  Output& output_;
  std::vector<Slot> slots_;

  // Of the thread that reads.
  alignas(64) std::uint64_t kept_to_read_;
  std::optional<std::string> header_;
  bool is_header_kept_ = false;

  // Of the thread that writes.
  alignas(64) std::string unwritten_;
  std::uint64_t rows_checked_ = 0;
  bool has_rows_ = false;
  bool has_results_ = false;
};

}  // namespace

void RowRunner::run(Output& output) const try { RowRun(*this, output).run(); } catch (...) {
  if (output.save()) on_saved();
  throw;
}

}  // namespace fourfold::core
