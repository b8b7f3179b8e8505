#include "files/records/record_reader.hpp"

#include "files/records/choosing/trial.hpp"
#include "files/records/decoder.hpp"
#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kRowsTried = 64;
constexpr std::size_t kRowsWeighed = 256;
constexpr std::size_t kSampleBytes = 2 * kMiB;
/// By how many the bad rows may come to outnumber the good ones.
constexpr int kMostExcessOfBadRows = 20;

Input open_input(std::unique_ptr<ByteSource> bytes, const std::string& name,
                 const ReadOptions& options) {
  auto stored = bytes->stored();
  const auto is_setting = [mover = options.layout.mover_column](std::string_view key) {
    return role_of(key) >= Role::kVagueMover ||
           (!key.empty() && is_same_name(key, mover.value_or("")));
  };
  return {LineSource(text_of(std::move(bytes), name, options.memory)), std::move(stored),
          is_setting};
}

/// Shows the rows to `look` for as long as it asks for more. Throws Pending.
void look_at_rows(Input& input, const Framing& framing,
                  const std::function<bool(CellRow&)>& look) try {
  const auto container = open_container(input, framing);
  for (CellRow row; container->next(row) && look(row);) continue;
} catch (const CausedError&) {
  // It is met again, after the rows before it have been given.
}

/// The first rows, of which at least one is asked for.
RowSample read_sample(Input& input, const Framing& framing, std::size_t rows) {
  input.lines.restart(true);
  RowSample sample;
  std::size_t bytes = 0;
  look_at_rows(input, framing, [&](CellRow& row) {
    for (const Cell& cell : row.cells) bytes += cell.bytes();
    sample.push_back(std::exchange(row, {}));
    return sample.size() < rows && bytes < 4 * kSampleBytes &&
           input.lines.bytes_taken() < kSampleBytes;
  });
  return sample;
}

}  // namespace

RecordReader::RecordReader(std::unique_ptr<ByteSource> bytes, const std::string& name,
                           ReadOptions options, Heartbeat heartbeat)
    : name_(name),
      options_(std::move(options)),
      heartbeat_(std::move(heartbeat)),
      input_(open_input(std::move(bytes), name, options_)) {}

Arrival RecordReader::next(Record& record, Wait wait) try {
  if (has_ended_) return Arrival::kEnded;
  input_.lines.set_patience(wait);
  has_ended_ = !naming_damage(name_, "file", [&] { return read(record); });
  return has_ended_ ? Arrival::kEnded : Arrival::kReady;
} catch (const Pending&) {
  return Arrival::kNotYet;
} catch (const InputError& error) {
  has_ended_ = true;
  const auto* doubt = dynamic_cast<const LayoutError*>(&error);
  record = {.line = std::max<std::uint64_t>(row_.line, 1),
            .error = options_.explain(error.problem()),
            .ends_file = true,
            .casts_doubt = doubt != nullptr && has_positions_};
  if (doubt == nullptr && container_) record.line = input_.lines.line_number() + 1;
  if (doubt != nullptr && !container_ && doubt->line > 0) record.line = doubt->line;
  if (record.casts_doubt) record.error += "; the run ends here, and the earlier rows are in doubt";
  return Arrival::kReady;
}

/// A pipe is judged by its first row if it can be, since its sender may be waiting for the answer.
void RecordReader::start() {
  evidence_.reset();
  try {
    if (!input_.stored) choose_layout(true);
  } catch (const LayoutError&) {
    throw;
  } catch (const InputError&) {
    // More rows may tell.
  }
  if (!evidence_ || evidence_->needs_more_boards() || evidence_->layout().framing.array_rows > 0)
    choose_layout(false);
  evidence_->settle();
  input_.lines.restart(true);
  container_ = open_container(input_, evidence_->layout().framing);
  input_.lines.restart(false);
}

/// Takes the framing and the column with which the most rows hold a position, and weighs those.
void RecordReader::choose_layout(bool by_first_row) {
  std::optional<Trial> best;
  RowSample sample;
  std::size_t first_row = 1;
  for (const Framing& framing : list_framings(input_, options_, first_row)) {
    if (best && (best->fits_all() || (by_first_row && best->fits > 0))) break;
    RowSample rows = read_sample(input_, framing, by_first_row ? first_row : kRowsTried);
    if (!rows.empty() && !best) row_.line = rows[0].line;
    try {
      Trial trial = choose_column(framing, rows, options_);
      if (best && best->rows > 0 && trial.fits * best->rows <= best->fits * trial.rows) continue;
      if (!best || trial.rows > 0)
        std::tie(best, sample) = std::pair(std::move(trial), std::move(rows));
    } catch (const InputError&) {
      if (!best || best->fits == 0) throw;
    }
  }
  refuse_unusual(input_, best.value(), sample, options_);
  choose_other_columns(sample, options_, best->layout);

  if (!by_first_row) sample = read_sample(input_, best->layout.framing, kRowsWeighed);
  const auto parts = parts_of(sample, best->layout, options_.dialect.board);
  evidence_.emplace(options_, best->layout, input_.stored.has_value()).weigh(parts);
  rows_weighed_ = sample.size();
  if (input_.stored && evidence_->is_open()) weigh_later_rows();
  if (parts.size() <= kMostExcessOfBadRows) return;
  evidence_->settle();
  Record record;
  for (int excess = 0; const RowParts& row : parts) decode_and_count(row, record, excess);
}

void RecordReader::weigh_later_rows() {
  Input again = open_input(bytes_of(*input_.stored), name_, options_);
  RowSample rows;
  const auto weigh = [&] {
    evidence_->weigh(parts_of(rows, evidence_->layout(), options_.dialect.board));
    rows_weighed_ += std::exchange(rows, {}).size();
    heartbeat_();
  };
  std::uint64_t count = 0;
  look_at_rows(again, evidence_->layout().framing, [&](const CellRow& row) {
    if (++count > rows_weighed_) rows.push_back(row);
    if (rows.size() == 16) weigh();
    return evidence_->is_open();
  });
  weigh();
}

bool RecordReader::read(Record& record) {
  if (!container_) start();
  const Layout& layout = evidence_->layout();
  while (container_->next(row_)) {
    ++rows_read_;
    if (!parts_.gather(row_, layout, options_.dialect.board)) continue;
    if (row_.kind != CellRow::Kind::kLateSettings) {
      if (rows_read_ > rows_weighed_) evidence_->test(parts_);
      decode_and_count(parts_, record, excess_of_bad_rows_);
      has_positions_ = has_positions_ || record.error.empty();
      return true;
    }
    if (const auto problem = other_rules(parts_, options_.dialect.board))
      throw LayoutError(row_.line, *problem);
    if (find_mover(parts_, layout, layout.cells))
      throw LayoutError(row_.line,
                        {"the side to move is given after the positions; put it before them"});
  }
  return false;
}

void RecordReader::decode_and_count(const RowParts& parts, Record& record,
                                    int& excess_of_bad_rows) const {
  decode(parts, evidence_->layout(), options_, record);
  excess_of_bad_rows = std::max(excess_of_bad_rows + (record.error.empty() ? -1 : 1), 0);
  if (excess_of_bad_rows > kMostExcessOfBadRows && !options_.notation_is_given)
    throw LayoutError(
        record.line,
        {record.error + "; so many rows are refused that the layout seems to be another",
         kManyBadRows});
}

std::string RecordReader::account() const {
  constexpr std::array kFormats{"",     "lines",      "drawn grids",  "a table",
                                "JSON", "JSON Lines", "NumPy arrays", "ARFF"};
  if (!container_) return "";
  const Framing& framing = evidence_->layout().framing;
  const char* format = kFormats.at(static_cast<std::size_t>(framing.format));
  return fmt::format("read as {}, with {}", framing.is_headerless() ? "a headerless table" : format,
                     is_plain() ? "moves" : evidence_->account());
}

double RecordReader::estimated_rows() const {
  const std::uint64_t known = container_ ? evidence_->layout().framing.array_rows : 0;
  const double share = input_.lines.share_taken();
  return known > 0   ? static_cast<double>(known)
         : share > 0 ? static_cast<double>(rows_read_) / share
                     : 0;
}

Record read_position(std::string_view text, const ReadOptions& given, std::string* account) try {
  const auto [board, zero_based] = given.dialect;
  // Most are a few digits, which can be nothing but moves.
  if (!text.empty() && std::ssize(text) < board.cells() && all_digits(text) &&
      !given.notation_is_given && !given.layout.characters)
    return {std::string(text), play_moves(text, board, zero_based), true, zero_based};
  ReadOptions options = given;
  // One position is too little to tell that its columns count from 0, or that it ends in a score.
  options.one_based = !zero_based;
  options.may_be_composed = true;
  options.memory = kMiB;
  Record record;
  const std::string_view line = trim(text);
  if (line.find_first_of("[{") == 0 || line.find_first_of("\r\n") != kNoPlace) {
    RecordReader reader(bytes_of(std::string(text)), "the position", options);
    const auto next = [&](Record& one) {
      Arrival arrival = Arrival::kNotYet;
      while (arrival == Arrival::kNotYet) arrival = reader.next(one, {});
      return arrival == Arrival::kReady;
    };
    if (!next(record)) throw InputError("the text holds no position");
    if (Record more; record.error.empty() && next(more))
      throw InputError("the text holds more than one position");
    if (account != nullptr && !reader.is_plain()) *account = reader.account();
    record.ends_file = false;
    return record;
  }
  // A line needs no container, which spares most of the time.
  const CellRow row{
      CellRow::Kind::kLine, 1, {cell("", line.empty() ? "start" : with_plain_spaces(line))}};
  RowParts parts;
  parts.gather(row, options.layout, board);
  const bool is_plain_label =
      options.layout.line_scores == LineScores::kAlways || parts.text.end == SplitLine::End::kLabel;
  if (!std::exchange(options.line_scores_are_given, true) || !is_plain_label)
    options.layout.line_scores = LineScores::kNever;
  Evidence evidence(options, options.layout, true);
  evidence.test(parts);
  decode(parts, evidence.layout(), options, record);
  if (account != nullptr && parts.is_board) *account = "read as " + evidence.account();
  return record;
} catch (const CausedError& error) {
  return {.text = std::string(trim(text)), .line = 1, .error = given.explain(error.problem())};
}

}  // namespace fourfold::core
