#include "records/record_reader.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/moves.hpp"

namespace fourfold {

RecordReader::RecordReader(std::unique_ptr<ByteSource> bytes, const std::string& name,
                           ReadOptions options)
    : lines_(text_of(std::move(bytes), name)), options_(std::move(options)) {}

Arrival RecordReader::next(RawRecord& record, Wait wait) {
  record.form = RawRecord::Form::kLine;
  record.text.clear();
  record.extras.clear();
  record.error.clear();
  record.scores_are_weak = false;
  if (refused_) return Arrival::kEnded;
  if (!form_) {
    if (const Arrival arrival = wait_for_content(wait); arrival != Arrival::kReady) return arrival;
    try {
      form_ = choose_form();
    } catch (const InputError& error) {
      refused_ = true;
      record.line = lines_.line_number() + 1;
      record.error = error.what();
      return Arrival::kReady;
    }
  }
  return form_->next(record, wait);
}

/// Passes over blank lines and comments, until a line that shows the form has come.
Arrival RecordReader::wait_for_content(Wait wait) {
  while (true) {
    const auto line = lines_.peek(0, wait);
    if (line && (!is_filler(trim(*line)) || trim(*line) == "# weak")) return Arrival::kReady;
    if (line) {
      lines_.skip(1);
    } else if (lines_.available().size() > kLongestLine) {
      return Arrival::kReady;
    } else if (const Arrival more = lines_.read_more(Wait{});
               more == Arrival::kNotYet ||
               (more == Arrival::kEnded && lines_.available().empty())) {
      return more;
    }
  }
}

std::unique_ptr<FormReader> RecordReader::choose_form() {
  const std::string_view start = lines_.available().substr(0, 64);
  if (start.starts_with("PK\x03\x04")) {
    throw InputError("this is a zip archive or a workbook; unpack it, or save it as CSV");
  }
  if (start.substr(0, start.find('\n')).find('\0') != std::string_view::npos) {
    throw InputError("this is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8");
  }
  std::unique_ptr<FormReader> form;
  if (options_.format != InputFormat::kLines && options_.format != InputFormat::kGrid) {
    if (options_.format != InputFormat::kTable) form = try_json(lines_, options_);
    if (!form) form = try_table(lines_, options_);
  }
  return form ? std::move(form) : read_lines(lines_, options_);
}

bool counts_from_zero(RecordReader& reader, const Dialect& dialect, const Heartbeat& heartbeat) {
  const std::string last_column = std::to_string(dialect.board.width());
  bool has_zero = false;
  RawRecord raw;
  for (std::uint64_t count = 1;; ++count) {
    const Arrival arrival = reader.next(raw, Wait{});
    if (arrival == Arrival::kEnded) return has_zero;
    if (count % 4096 == 0) heartbeat();
    const bool is_cells =
        raw.form == RawRecord::Form::kCells || raw.form == RawRecord::Form::kUciCells;
    if (arrival != Arrival::kReady || !raw.error.empty() || is_cells) continue;
    const std::string_view text = position_text(raw, dialect);
    if (text.find_first_not_of("0123456789 \t,;[]") != std::string_view::npos ||
        looks_rounded(text) || looks_flat(text, dialect.board) ||
        flatten_list(text, dialect.board)) {
      continue;
    }
    const auto tokens = split(text, " \t,;[]");
    if (tokens.size() == 1 && tokens[0] != last_column) {
      if (last_column.size() == 1 && text.find(last_column) != std::string_view::npos) return false;
      has_zero = has_zero || text.find('0') != std::string_view::npos;
      continue;
    }
    for (const std::string_view token : tokens) {
      if (token == last_column) return false;
      has_zero = has_zero || token == "0";
    }
  }
}

}  // namespace fourfold
