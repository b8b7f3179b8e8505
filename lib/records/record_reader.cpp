#include "records/record_reader.hpp"

#include <utility>

#include "base/bytes.hpp"
#include "records/fields.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kSampleRows = 256;
constexpr std::size_t kSampleBytes = 2 * kMiB;

}  // namespace

RecordReader::RecordReader(std::unique_ptr<ByteSource> bytes, const std::string& name,
                           ReadOptions options, Heartbeat heartbeat)
    : name_(name),
      options_(std::move(options)),
      heartbeat_(std::move(heartbeat)),
      input_(std::move(bytes), name, options_),
      choice_{options_.dialect} {}

Arrival RecordReader::next(RawRecord& record, Wait wait) {
  input_.all().set_patience(wait);
  try {
    if (!is_decided_) survey();
    if (rows_given_ < sample_.size()) {
      record = std::move(sample_[rows_given_]);
    } else if (!read_row(record)) {
      if (damage_) std::rethrow_exception(std::exchange(damage_, nullptr));
      if (!refusal_) return Arrival::kEnded;
      record = *std::exchange(refusal_, std::nullopt);
      return Arrival::kReady;
    }
  } catch (const Pending&) {
    return Arrival::kNotYet;
  }
  ++rows_given_;
  take_position(choice_.dialect, record);
  return Arrival::kReady;
}

bool RecordReader::read_row(RawRecord& record) {
  if (has_ended_) return false;
  record.clear();
  try {
    has_ended_ = !naming_damage(name_, "file", [&] {
      if (!container_) container_ = open_container(input_, options_);
      return container_ && container_->next(record);
    });
  } catch (const InputError& error) {
    refusal_ = {.line = input_.all().line_number() + 1,
                .error = options_.dialect.explain(error.problem())};
    has_ended_ = true;
  } catch (const FileError&) {
    damage_ = std::current_exception();
    has_ended_ = true;
  }
  rows_read_ += has_ended_ ? 0 : 1;
  return !has_ended_;
}

/// A pipe's first row settles the layout if it can, since its sender may be waiting for the answer.
void RecordReader::survey() {
  while (!is_decided_) {
    if (RawRecord row; read_row(row)) sample_bytes_ += sample_.emplace_back(std::move(row)).bytes();
    const bool is_last_try =
        has_ended_ || sample_.size() >= kSampleRows || sample_bytes_ > kSampleBytes;
    is_decided_ = sample_.empty();
    if (is_decided_ || (!is_last_try && (input_.stored() || sample_.size() > 1))) continue;

    Evidence evidence{sample_, has_ended_, nullptr, !container_->row_count()};
    if (input_.stored())
      evidence.later_rows = [&](const RowVisitor& visit) { visit_later_rows(visit); };
    try {
      choice_ = choose_layout(evidence, options_);
      is_decided_ = is_last_try || !choice_.is_premature;
    } catch (const InputError& error) {
      if (!is_last_try) continue;
      refusal_ = {.line = sample_[0].line, .error = options_.dialect.explain(error.problem())};
      choice_ = {options_.dialect};
      sample_.clear();
      is_decided_ = has_ended_ = true;
    }
  }
}

void RecordReader::visit_later_rows(const RowVisitor& visit) const {
  if (has_ended_) return;
  RecordReader again(bytes_of(*input_.stored()), name_, options_);
  for (RawRecord row; again.read_row(row);) {
    if (again.rows_read_ > sample_.size() && !visit(row)) return;
    if (again.rows_read_ % 256 == 0) heartbeat_();
  }
}

std::string RecordReader::account() const {
  if (choice_.account.empty()) return "";
  std::string text = "read as " + (container_->name().empty() ? "lines" : container_->name());
  for (const Problem& part : choice_.account)
    text += (&part == choice_.account.data() ? ", with " : "; ") + dialect().explain(part);
  return text;
}

bool RecordReader::is_plain() const {
  return choice_.account.empty() || (choice_.is_plain && container_->name().empty());
}

double RecordReader::estimated_rows() const {
  const auto read = static_cast<double>(rows_read_);
  if (has_ended_ || !container_) return read;
  if (const auto count = container_->row_count()) return static_cast<double>(*count);
  const double share = input_.all().share_taken();
  return share > 0 ? read / share : 0;
}

}  // namespace fourfold::core
