#include "solving/solve_files.hpp"

#include <set>

#include "plumbing/base/format.hpp"
#include "plumbing/jobs/row_runner.hpp"
#include "plumbing/system/disk.hpp"
#include "plumbing/system/overwriting.hpp"
#include "solving/npz_format.hpp"
#include "solving/prose.hpp"

namespace fourfold::core {
namespace {

/// To Pons's solver every line is a position, in digits from 1, and an empty one is the empty
/// board. A line that it would refuse gets its message as the error.
Record read_as_pons(std::string_view line, std::uint64_t number, Board board) {
  Record record{.text = std::string(line), .position = Position(board), .line = number};
  Position& position = record.position;
  for (const char move : line) {
    const int column = move - '1';
    if (!is_digit(move) || column < 0 || column >= board.width() || !position.has_room(column) ||
        position.wins_with(column)) {
      record.error = fmt::format("Line {}: Invalid move {} \"{}\"", record.line,
                                 position.stones() + 1, printable(line));
      break;
    }
    position.play(column);
  }
  return record;
}

/// A table has no room for bounds or an estimate in `score`, so they get columns of their own.
std::vector<Field> usual_fields(const SolveRequest& request) {
  using enum Field;
  const Question& question = request.question;
  if (question.player) return {kPosition, kBest, kBasis};
  if (request.reviews && !request.is_one_game) return {kPosition, kScore, kBest};
  if (question.wants_moves || request.format == OutputFormat::kNpz) return {kPosition, kMoves};
  std::vector fields{kPosition, kScore};
  if (request.format == OutputFormat::kText) return fields;
  if (question.has_budget()) fields.insert(fields.end(), {kLower, kUpper});
  if (question.max_depth) fields.push_back(kEstimate);
  return fields;
}

class SolveRun {
 public:
  SolveRun(Solver& solver, Inputs& inputs, const SolveRequest& request, const SolveEvents& events,
           const std::optional<RowWorkers>& workers)
      : solver_(solver), inputs_(inputs), request_(request), events_(events), workers_(workers) {}

  void write_arrays(const JobDescription& job) {
    refuse_as_output(request_.output, job.inputs);
    ReplacementFile file(request_.output);
    NpzFormat format(request_, solver_.options().board);
    Output rows(File::open_scratch(request_.output));
    answer_rows(format, rows);
    if (inputs_.failure() || totals.is_in_doubt || (totals.answered == 0 && totals.rows > 0))
      return events_.notify({printable(request_.output) + " is not written"});
    format.archive(rows.file(), file.draft(), [&] { events_.on_progress({"writing"}); });
    file.commit();
  }

  void write_rows(const JobDescription& job) {
    Output output({request_.output, request_.resume, request_.format == OutputFormat::kCsv, job});
    if (output.rows_present() > 0)
      events_.notify(
          {fmt::format("resuming after {} rows of {}", output.rows_present(), request_.output)});
    if (request_.as_pons)
      pons_lines_.emplace(bytes_of(standard_input_.emplace(File::open_to_read("-"))));
    answer_rows(*choose_format(output), output);
  }

  RowTotals totals;

 private:
  struct Slot : Row {
    std::size_t long_bytes = 0;
  };

  std::shared_ptr<RowFormat> choose_format(Output& output) const {
    const bool is_text = request_.format == OutputFormat::kText;
    if (workers_ && workers_->format) return workers_->format;
    if (request_.show || (request_.reviews && is_text))
      return make_prose_format(request_, output.file().shows_colour());
    FieldChoice choice{request_.format, request_.fields, inputs_.dialect(),
                       request_.question.query.weak};
    // Pons's older solver, whose wrappers ask for more fields, answers a refused line by an empty
    // one.
    if (request_.as_pons) choice.refusal = request_.fields_are_given ? "\n" : "";
    // A program at the other end of a pipe counts on one line of text for each that it sends.
    choice.is_marked =
        !request_.as_pons && !output.is_unmarked() && (!is_text || output.file().is_regular());
    return request_.reviews ? make_review_table_format(choice) : make_row_format(choice);
  }

  void answer_rows(RowFormat& format, Output& output) {
    RowRunner runner{{.threads = workers_ ? workers_->threads : solver_.options().threads}};
    std::vector<Slot> slots(runner.batch.slots());
    RecordFeed feed([&](Record& record, Wait wait) { return read(record, wait, output); },
                    request_.shard);
    // Rows of an earlier run that do not name their positions can only be told by their answers.
    const bool repeats_last =
        !request_.has(Field::kPosition) && !request_.has(Field::kKey) && !request_.is_limited();

    runner.batch.read = [&](std::size_t slot, Wait wait) {
      return feed.next(slots[slot].record, slots[slot].long_bytes, wait);
    };
    runner.batch.tick = [&] {
      events_.on_progress({request_.reviews ? "reviewing" : "solving", totals.rows,
                           request_.shard.share_of(inputs_.estimated_total())});
    };
    runner.batch.rest = events_.on_waiting_for_input;
    runner.batch.help = [&](const ThreadContext& context) {
      return workers_ ? workers_->help(context) : solver_.help(context);
    };
    runner.header = [&](auto slot) { return format.begin(slot ? slots[*slot].record : Record()); };
    runner.work = [&](std::size_t slot, Kept kept, const ThreadContext& context,
                      std::string& text) {
      Row& row = slots[slot];
      const bool answers = row.record.error.empty() &&
                           (kept == Kept::kNo || (kept == Kept::kAmongLast && repeats_last));
      if (answers) answer_row(row, context);
      kept == Kept::kNo ? format.format(row, text) : format.expect(row, answers, text);
    };
    runner.count = [&](std::size_t slot, Kept kept) {
      const bool is_result = slots[slot].record.error.empty() && kept == Kept::kNo;
      count(slots[slot], is_result, format);
      if (feed.release(slots[slot].long_bytes)) std::exchange(slots[slot], {});
      return is_result;
    };
    runner.before_writing = [&] { events_.before_writing(output.file()); };
    runner.has_lost_input = [&] { return inputs_.failure().has_value(); };
    runner.on_saved = [&] {
      const bool resumes =
          output.can_be_resumed() && !request_.show && !request_.as_pons && !request_.reviews;
      events_.notify({"the rows so far are saved in " + printable(request_.output),
                      resumes ? kCanResume : Cause()});
    };
    runner.run(output);
  }

  Arrival read(Record& record, Wait wait, const Output& output) {
    std::string_view line;
    const Arrival arrival =
        pons_lines_ ? pons_lines_->next(line, wait) : inputs_.next(record, wait);
    if (pons_lines_ && arrival == Arrival::kReady)
      record = read_as_pons(line, pons_lines_->line_number(), solver_.options().board);
    // A later run may be able to read that file, and must not find other rows in its place.
    if (output.can_be_resumed() && inputs_.failure() == kCallFailed)
      throw FileError("stopping at that file, so that the run can be resumed");
    return arrival;
  }

  void answer_row(Row& row, const ThreadContext& context) {
    if (!request_.reviews) {
      row.answer = workers_ ? workers_->answer(row.record.position, context)
                            : answer(solver_, row.record.position, request_.question, context);
    } else if (row.record.is_move_list) {
      row.review = review_game(solver_, row.record.moves().value(), request_.question, context);
    } else {
      row.record.error = "a review needs the moves of a game, and this is a board";
    }
  }

  void count(const Row& row, bool is_result, const RowFormat& format) {
    const Record& record = row.record;
    ++totals.rows;
    totals.is_in_doubt = totals.is_in_doubt || record.casts_doubt;
    if (!record.error.empty()) events_.on_refused(record);
    // A row has either an answer or a review, and the other is empty.
    if (is_result) {
      totals.answered += 1 + row.review.moves.size();
      totals.nodes += row.answer.nodes + row.review.nodes;
      totals.limits_expired += (row.answer.limit_expired ? 1 : 0) + row.review.limits_expired;
    }
    if (const auto loss = format.left_out(record);
        loss && losses_.size() < 20 && losses_.insert(*loss).second)
      events_.notify({fmt::format("{}:{}: {}", record.source, record.line, *loss), kColumnLeftOut});
  }

  Solver& solver_;
  Inputs& inputs_;
  const SolveRequest& request_;
  const SolveEvents& events_;
  const std::optional<RowWorkers>& workers_;
  std::optional<File> standard_input_;
  std::optional<LineSource> pons_lines_;
  std::set<std::string> losses_;
};

}  // namespace

void SolveRequest::complete() {
  fields_are_given = !fields.empty();
  if (!fields_are_given) fields = usual_fields(*this);
  if (question.wants_moves && !has(Field::kMoves)) fields.push_back(Field::kMoves);
  ask_for(show ? std::vector{Field::kMoves, Field::kBest} : fields, question);
}

RowTotals solve_files(Solver& solver, Inputs& inputs, const SolveRequest& request,
                      const JobDescription& job, const SolveEvents& events,
                      const std::optional<RowWorkers>& workers) {
  SolveRun run(solver, inputs, request, events, workers);
  request.format == OutputFormat::kNpz ? run.write_arrays(job) : run.write_rows(job);
  return run.totals;
}

}  // namespace fourfold::core
