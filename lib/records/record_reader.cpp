#include "records/record_reader.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "records/decoder.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kRowsTried = 64;
constexpr std::size_t kRowsWeighed = 256;
/// By how many the bad rows may come to outnumber the good ones.
constexpr int kMostExcessOfBadRows = 20;

Input open_input(std::unique_ptr<ByteSource> bytes, const std::string& name,
                 const ReadOptions& options) {
  auto stored = bytes->stored();
  return {LineSource(text_of(std::move(bytes), name, options.memory)), std::move(stored),
          [mover = options.layout.mover_column.value_or("")](std::string_view key) {
            return role_of(key) >= Role::kVagueMover ||
                   (!mover.empty() && is_same_name(key, mover));
          }};
}

/// Equal lines of 0, 1 and 2 are legal moves from 0, but more likely the grids of another board.
bool are_grids_of_other_board(const RowSample& sample) {
  return std::ssize(sample) >= BoardSize::kMinSide &&
         std::all_of(sample.begin(), sample.end(), [&](const CellRow& row) {
           const std::string_view text =
               row.kind == CellRow::Kind::kLine ? row.cells[0].text : std::string_view();
           return std::ssize(text) >= BoardSize::kMinSide &&
                  text.size() == sample[0].cells[0].text.size() &&
                  text.find_first_not_of("012 ,") == kNoPlace;
         });
}

}  // namespace

RecordReader::RecordReader(std::unique_ptr<ByteSource> bytes, const std::string& name,
                           ReadOptions options, Heartbeat heartbeat)
    : name_(name),
      options_(std::move(options)),
      heartbeat_(std::move(heartbeat)),
      input_(open_input(std::move(bytes), name, options_)) {}

Arrival RecordReader::next(Record& record, Wait wait) {
  if (has_ended_) return Arrival::kEnded;
  input_.lines.set_patience(wait);
  try {
    return naming_damage(name_, "file", [&] {
      if (const auto doubt = container_ ? std::nullopt : start()) {
        end_with(*doubt, true, record);
        return Arrival::kReady;
      }
      return read(record) ? Arrival::kReady : Arrival::kEnded;
    });
  } catch (const Pending&) {
    return Arrival::kNotYet;
  } catch (const InputError& error) {
    end_with({container_ ? input_.lines.line_number() + 1 : row_.line, error.problem()}, false,
             record);
    return Arrival::kReady;
  }
}

/// A pipe is judged by its first row if it can be, since its sender may be waiting for the answer.
std::optional<Doubt> RecordReader::start() {
  std::optional<Layout> layout;
  try {
    if (!input_.stored) layout = find_positions(0);
  } catch (const InputError&) {
    // More rows may tell.
  }
  std::optional<Doubt> doubt;
  if (layout) doubt = weigh_first_rows(*layout, rows_to_first_);
  if (!layout || evidence_->needs_more_boards() || layout->framing.format == InputFormat::kNumPy)
    doubt = weigh_first_rows(find_positions(kRowsTried), kRowsWeighed);
  if (doubt) return doubt;
  input_.lines.restart(true);
  container_ = open_container(input_, evidence_->layout().framing);
  input_.lines.restart(false);
  return std::nullopt;
}

/// Takes the framing and the column with which the most rows hold a position.
Layout RecordReader::find_positions(std::size_t rows) {
  std::optional<Trial> best;
  RowSample best_sample;
  for (const Framing& framing : list_framings(input_, options_, rows_to_first_)) {
    RowSample sample = read_sample(input_, framing, std::max(rows, rows_to_first_));
    if (!sample.empty() && !best) row_.line = sample[0].line;
    try {
      Trial trial = choose_column(framing, sample, options_);
      const CellRow* only = sample.size() == 1 ? sample.data() : nullptr;
      // Two or three planes with hardly a stone may as well be so many boards.
      const bool is_void =
          (framing.format == InputFormat::kGrid && trial.boards == 0 && trial.fits > 0) ||
          (only != nullptr && rows > 0 && trial.boards > 0 && trial.stones[0] < 2 &&
           !options_.planes_are_given && only->cells.size() == 1 &&
           only->cells[0].items.size() <= 3 && !only->cells[0].items.empty() &&
           framing.array_rows + framing.path.size() <= 1 && only->cells[0].items.size() > 1);
      if (is_void) trial.fits = 0;
      const bool is_better = !best || (best->rows == 0 && trial.rows > 0) ||
                             trial.fits * best->rows > best->fits * trial.rows;
      if (is_better) std::tie(best, best_sample) = std::pair(std::move(trial), std::move(sample));
    } catch (const InputError&) {
      if (!best || best->fits == 0) throw;
    }
    if (best && (best->fits_all() || (rows == 0 && best->fits > 0))) break;
  }
  if (!best_sample.empty()) row_.line = best_sample[0].line;
  if (!options_.dialect.zero_based && !options_.one_based && best->boards == 0 &&
      are_grids_of_other_board(best_sample) && best_sample[0].cells[0].text.find('0') != kNoPlace)
    throw InputError("the lines look like grids, but not of " + options_.dialect.board.name(),
                     kOtherBoardSize);

  if (const auto advice = advise(input_, *best, best_sample, options_)) {
    parts_.gather(best_sample[std::min_element(best->stones.begin(), best->stones.end()) -
                              best->stones.begin()],
                  best->layout, options_.dialect.board);
    Record record;
    decode(parts_, best->layout, {.dialect = options_.dialect, .needs_scores = false}, record);
    row_.line = record.line;
    throw InputError((record.error.empty() ? "these may be no moves" : record.error) + "; " +
                     *advice);
  }
  choose_other_columns(best_sample, options_, best->layout);
  return std::move(best->layout);
}

std::optional<Doubt> RecordReader::weigh_first_rows(const Layout& layout, std::size_t rows) {
  const RowSample sample = read_sample(input_, layout.framing, rows);
  std::deque<RowParts> parts;
  for (const CellRow& row : sample) {
    if (!parts.emplace_back().gather(row, layout, options_.dialect.board)) parts.pop_back();
  }
  evidence_.emplace(options_, layout, input_.stored.has_value());
  evidence_->weigh_sample(parts);
  rows_weighed_ = sample.size();
  if (input_.stored && evidence_->is_open() &&
      (sample.size() == rows || input_.lines.bytes_taken() > kMiB))
    weigh_later_rows();
  std::optional<Doubt> doubt = evidence_->doubt();
  Record record;
  for (int excess = 0; const RowParts& row : parts) {
    if (doubt || parts.size() <= kMostExcessOfBadRows) break;
    decode(row, evidence_->layout(), options_, record);
    doubt = count(record, excess);
  }
  if (doubt && doubt->line == 0) doubt->line = sample[0].line;
  return doubt;
}

void RecordReader::weigh_later_rows() try {
  Input again = open_input(bytes_of(*input_.stored), name_, options_);
  const auto container = open_container(again, evidence_->layout().framing);
  CellRow row;
  for (std::uint64_t rows = 1; evidence_->is_open() && container->next(row); ++rows) {
    if (rows % 256 == 0) heartbeat_();
    if (rows <= rows_weighed_) continue;
    if (parts_.gather(row, evidence_->layout(), options_.dialect.board)) evidence_->weigh(parts_);
    rows_weighed_ = rows;
  }
} catch (const CausedError&) {
  // It is met again, after the rows before it have been given.
}

bool RecordReader::read(Record& record) {
  const BoardSize board = options_.dialect.board;
  while (container_->next(row_)) {
    ++rows_read_;
    if (!parts_.gather(row_, evidence_->layout(), board)) continue;
    std::optional<Doubt> doubt;
    if (row_.kind == CellRow::Kind::kLateSettings) {
      try {
        check_rules(parts_, board);
        if (!find_mover(parts_, evidence_->layout(), evidence_->layout().cells)) continue;
        throw InputError("the side to move is given after the positions; put it before them");
      } catch (const InputError& error) {
        doubt = {row_.line, error.problem()};
      }
    }
    if (!doubt && rows_read_ > rows_weighed_) doubt = evidence_->test(parts_);
    if (!doubt) {
      decode(parts_, evidence_->layout(), options_, record);
      has_positions_ = has_positions_ || record.error.empty();
      doubt = count(record, excess_of_bad_rows_);
    }
    if (doubt) end_with({row_.line, doubt->problem}, true, record);
    return true;
  }
  has_ended_ = true;
  return false;
}

std::optional<Doubt> RecordReader::count(const Record& record, int& excess) const {
  excess = record.error.empty() ? std::max(excess - 1, 0) : excess + 1;
  const bool is_given = options_.notation_is_given;
  if (excess <= kMostExcessOfBadRows || is_given) return std::nullopt;
  return Doubt{record.line,
               {record.error + "; so many rows are refused that the layout seems to be another",
                kManyBadRows}};
}

void RecordReader::end_with(const Doubt& doubt, bool is_about_layout, Record& record) {
  has_ended_ = true;
  if (!container_) evidence_.reset();
  record = {.line = std::max<std::uint64_t>(doubt.line, 1),
            .error = options_.explain(doubt.problem),
            .ends_file = true,
            .casts_doubt = is_about_layout && has_positions_};
  if (record.casts_doubt) record.error += "; the run ends here, and the earlier rows are in doubt";
}

std::string RecordReader::account() const {
  if (!evidence_) return "";
  return fmt::format("read as {}, with {}", describe_framing(evidence_->layout().framing),
                     is_plain() ? "moves" : evidence_->account());
}

double RecordReader::estimated_rows() const {
  const auto read = static_cast<double>(rows_read_);
  if (has_ended_ || !container_) return read;
  if (const std::uint64_t count = evidence_->layout().framing.array_rows)
    return static_cast<double>(count);
  const double share = input_.lines.share_taken();
  return share > 0 ? read / share : 0;
}

Record read_position(std::string_view text, const ReadOptions& given, std::string* account) {
  const std::string_view line = trim(text);
  Record record;
  // One position is too little to tell that its columns count from 0, or that it ends in a score.
  ReadOptions options = given;
  options.one_based = !options.dialect.zero_based;
  options.memory = kMiB;
  options.may_be_composed = true;
  if (!line.starts_with('[') && !line.starts_with('{') && line.find_first_of("\r\n") == kNoPlace) {
    const CellRow row{
        CellRow::Kind::kLine, 1, {cell("", line.empty() ? "start" : with_plain_spaces(line))}};
    Layout layout = options.layout;
    layout.zero_based = options.dialect.zero_based;
    RowParts parts;
    parts.gather(row, layout, options.dialect.board);
    std::optional<Doubt> doubt;
    if (parts.is_board) {
      options.line_scores_are_given = true;
      Evidence evidence(options, layout, true);
      evidence.weigh(parts);
      doubt = evidence.doubt();
      layout = evidence.layout();
      if (account != nullptr) *account = "read as " + evidence.account();
    } else if (!options.line_scores_are_given || (layout.line_scores == LineScores::kOptional &&
                                                  parts.text.end != SplitLine::End::kLabel)) {
      layout.line_scores = LineScores::kNever;
    }
    decode(parts, layout, options, record);
    if (doubt) record.error = options.explain(doubt->problem);
    return record;
  }
  try {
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
  } catch (const CausedError& error) {
    record.error = error.what();
  }
  record.ends_file = false;
  return record;
}

}  // namespace fourfold::core
