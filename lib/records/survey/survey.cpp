#include "records/survey/survey.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/characters.hpp"
#include "notation/moves.hpp"
#include "records/scored_line.hpp"
#include "records/survey/cell_choices.hpp"
#include "records/survey/field_choices.hpp"

namespace fourfold::core {
namespace {

/// The last number of `4 4 5 3` or `4 4` may be a move or a score. The file's other lines tell.
void choose_line_scores(Sample sample, LayoutChoice& chosen) {
  Dialect& dialect = chosen.dialect;
  if (dialect.layout.line_scores != LineScores::kByShape) return;
  std::size_t lists = 0;  // Of three or more numbers, which could all be moves.
  std::size_t pairs = 0;
  std::size_t scored = 0;
  std::size_t scored_lists = 0;
  std::size_t unscored = 0;
  Dialect trial = dialect;
  const auto split_by = [&](const RawRecord& row, LineScores rule) {
    trial.layout.line_scores = rule;
    return split_line(row, trial);
  };
  for (const RawRecord& row : sample) {
    if (row.form != RawRecord::Form::kLine) continue;
    const ScoredLine last = split_by(row, LineScores::kAlways);
    const bool is_list = last.position.find_first_of(kMoveSeparators) != kNoPlace;
    const bool is_no_column = last.score > std::max(9, dialect.board.width());
    if (!last.score || row.text.find('+') != kNoPlace || last.position.starts_with("1.")) {
      ++unscored;
    } else if (is_no_column || split_by(row, LineScores::kUnlessMove).score) {
      ++(is_list && (is_no_column || last.score < 0) ? scored_lists : scored);
    } else if (is_list || split_by(row, LineScores::kByShape).score) {
      ++(is_list ? lists : pairs);
    }
  }
  const char* account = nullptr;
  if (scored_lists > 0 && unscored == 0 &&
      (lists > 0 || std::any_of(sample.begin(), sample.end(), [&](const RawRecord& row) {
         return !split_by(row, LineScores::kByShape).score;
       }))) {
    dialect.layout.line_scores = LineScores::kAlways;
    account = "the last number of each line is taken as its score";
  } else if (lists > 0 && scored + scored_lists == 0) {
    dialect.layout.line_scores = LineScores::kUnlessMove;
    account = "the last number of each line is assumed to be a move, not a score";
  } else if (lists > 0 || (pairs > 0 && scored == 0)) {
    account = "a line of two numbers is assumed to end with a score, and a longer one with a move";
  }
  if (account != nullptr) chosen.account.push_back({account, kOtherLineScores});
}

/// Whether the moves have a 0 and never the board's last column. It reads only as far as it must.
bool counts_from_zero(const Evidence& evidence, const Dialect& dialect) {
  const std::string last_column = std::to_string(dialect.board.width());
  bool has_zero = false;
  bool has_last = false;
  // Equal lines of 0, 1 and 2 are more likely the grids of another board.
  std::size_t grid_rows = 0;
  std::optional<std::size_t> row_length;
  const RowVisitor look = [&](const RawRecord& row) {
    if (!row.error.empty() || row.form == RawRecord::Form::kCells) return true;
    const std::string_view text = split_line(row, dialect).position;
    if (text.find_first_not_of("0123456789 \t,;[]") != kNoPlace || looks_rounded(text)) return true;
    const bool is_ternary = text.find_first_of("3456789") == kNoPlace;
    if (is_ternary && std::count_if(text.begin(), text.end(), is_digit) >
                          3 * std::int64_t{dialect.board.height()})
      return true;
    row_length = is_ternary && row_length.value_or(text.size()) == text.size() ? text.size() : 0;
    ++grid_rows;
    const bool is_compact = all_digits(text);
    const auto has = [&](std::string_view column) {
      if (is_compact)
        return text == column || (column.size() == 1 && text.find(column[0]) != kNoPlace);
      const auto tokens = split(text, " \t,;[]");
      return std::count(tokens.begin(), tokens.end(), column) > 0;
    };
    has_last = has(last_column);
    has_zero = has_zero || has("0");
    return !has_last;
  };
  if (std::all_of(evidence.sample.begin(), evidence.sample.end(), look)) evidence.later_rows(look);
  return has_zero && !has_last &&
         !(grid_rows >= BoardSize::kMinSide && row_length >= BoardSize::kMinSide);
}

/// The evidence as it looks with the position in certain fields.
class Trial {
 public:
  Trial(const Evidence& evidence, FieldChoice choice, Dialect dialect)
      : choice_(std::move(choice)), dialect_(std::move(dialect)), evidence_(evidence) {
    dialect_.layout.position = choice_.places;
    dialect_.layout.takes_familiar_names = choice_.basis == FieldChoice::Basis::kNames;
    if (choice_.places.empty()) return;
    rows_.assign(evidence.sample.begin(), evidence.sample.end());
    for (RawRecord& row : rows_) take_position(dialect_, row);
    evidence_.sample = rows_;
    if (!evidence.later_rows) return;
    evidence_.later_rows = [this, &evidence](const RowVisitor& visit) {
      evidence.later_rows([&](RawRecord row) {
        take_position(dialect_, row);
        return visit(row);
      });
    };
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  /// Whether the fields hold positions at all. Those that no name vouches for need more of them.
  [[nodiscard]] bool fits(const ReadOptions& options) const {
    Evidence sample = evidence_;
    sample.later_rows = nullptr;
    Dialect dialect = dialect_;
    dialect.needs_scores = false;
    const bool is_guess = choice_.basis == FieldChoice::Basis::kContents;
    for (int numbering = 0; numbering < (is_guess ? 1 : 2);
         ++numbering, dialect.zero_based = true) {
      const CellVerdict verdict = choose_cells(sample, dialect, options, usual_order());
      if (verdict.rows > 0 &&
          (is_guess ? 3 * verdict.refused <= verdict.rows : verdict.fits_most_rows()))
        return true;
    }
    return false;
  }

  LayoutChoice finish(const RawRecord* model, const ReadOptions& options) {
    if (model != nullptr) choose_other_fields(rows_, *model, choice_.basis, dialect_);
    LayoutChoice chosen{dialect_, {{}}};
    choose_line_scores(evidence_.sample, chosen);
    const bool may_have_boards =
        std::any_of(evidence_.sample.begin(), evidence_.sample.end(), [&](const RawRecord& row) {
          return std::ssize(row.text) >= dialect_.board.cells() &&
                 board_values(split_line(row, dialect_).position, dialect_.board);
        });
    chosen.account[0].text = may_have_boards ? "boards" : "moves";
    if (!choice_.places.empty() && (evidence_.is_text || model->extras.size() > 1))
      chosen.account[0].text += " in " + name();
    if (may_have_boards) add_cells(chosen, options);
    if (const auto& field = dialect_.layout.score_field; field && !field->empty())
      chosen.account[0].text += ", scores in " + quote(*field);
    const auto mover =
        may_have_boards ? find_mover(evidence_.sample[0], chosen.dialect.layout) : std::nullopt;
    if (mover) chosen.account[0].text += ", the side to move in " + quote(mover->name);

    const bool has_moves =
        !may_have_boards ||
        std::any_of(evidence_.sample.begin(), evidence_.sample.end(), [&](const RawRecord& row) {
          return row.form != RawRecord::Form::kCells &&
                 std::ssize(row.text) < dialect_.board.cells();
        });
    if (has_moves && evidence_.later_rows && !options.one_based && !dialect_.zero_based &&
        counts_from_zero(evidence_, chosen.dialect)) {
      chosen.dialect.zero_based = true;
      chosen.account.push_back(
          {fmt::format("reading columns as counted from 0, since it has a 0 and no {}",
                       dialect_.board.width()),
           kColumnsFromOne});
    }
    chosen.is_plain = !may_have_boards && choice_.places.empty() && chosen.account.size() == 1;
    return chosen;
  }

  [[nodiscard]] std::string name() const {
    const std::string first = quote(choice_.places[0].name);
    return choice_.places.size() == 1 ? first : first + " to " + quote(choice_.places.back().name);
  }

 private:
  /// Only a board in one piece of text, or under the names of the UCI data set, has a usual layout.
  [[nodiscard]] std::optional<CellOrder> usual_order() const {
    if (choice_.basis == FieldChoice::Basis::kUciNames) return CellOrder::kColumnsUp;
    return evidence_.is_text && choice_.places.size() <= 1 ? std::optional(CellOrder::kRowsDown)
                                                           : std::nullopt;
  }

  void add_cells(LayoutChoice& chosen, const ReadOptions& options) const {
    chosen.dialect.needs_scores = false;
    const CellVerdict verdict = choose_cells(evidence_, chosen.dialect, options, usual_order());
    if (verdict.refusal) throw InputError(*verdict.refusal);
    chosen.dialect = verdict.dialect;
    chosen.dialect.needs_scores = dialect_.needs_scores;
    const CellLayout& cells = verdict.dialect.layout.cells;
    chosen.account[0].text += " " + describe_cells(cells, verdict.symbols_seen);
    if (verdict.rival) {
      chosen.account.push_back({"this is assumed, for they also fit " +
                                    describe_cells(*verdict.rival, verdict.symbols_seen),
                                kOtherCellLayout});
    }
    // A column for each cell is a data set, and digits do not say which side they are.
    const bool is_numbered_data =
        choice_.places.size() > 1 && !is_letter(verdict.symbols_seen[0][0]);
    chosen.is_premature = std::count(cells.symbols.begin(), cells.symbols.end(), "") > 0 ||
                          (verdict.rival && (!verdict.is_usual || is_numbered_data));
  }

  FieldChoice choice_;
  Dialect dialect_;
  std::vector<RawRecord> rows_;
  Evidence evidence_;
};

}  // namespace

LayoutChoice choose_layout(const Evidence& evidence, const ReadOptions& options) {
  const RawRecord* model = model_row(evidence.sample, options);
  const auto choices = model != nullptr ? position_choices(evidence.sample, *model, options)
                                        : std::vector<FieldChoice>(1);
  const bool are_guesses = choices.empty() || choices[0].basis == FieldChoice::Basis::kContents;
  if (choices.size() == 1 && !are_guesses)
    return Trial(evidence, choices[0], options.dialect).finish(model, options);

  std::vector<std::unique_ptr<Trial>> fitting;
  for (std::size_t choice = 0; choice < choices.size() && fitting.size() < 2; ++choice) {
    auto trial = std::make_unique<Trial>(evidence, choices[choice], options.dialect);
    if (trial->fits(options)) fitting.push_back(std::move(trial));
  }
  if (fitting.empty() && !are_guesses)
    return Trial(evidence, choices[0], options.dialect).finish(model, options);
  if (fitting.empty() && model->form == RawRecord::Form::kObject)
    return {options.dialect, {{"objects with no position"}}, true};
  if (fitting.empty() && model->extras[0].name == "column_1")
    throw InputError("the table has no header, and no column is plainly that of the positions",
                     kOtherColumn);
  if (fitting.empty()) throw missing_field("position, moves or board", *model, kOtherColumn);
  if (fitting.size() > 1 && are_guesses) {
    throw InputError(fmt::format("both {} and {} may hold the positions", fitting[0]->name(),
                                 fitting[1]->name()),
                     kOtherColumn);
  }
  LayoutChoice chosen = fitting[0]->finish(model, options);
  if (fitting.size() > 1)
    chosen.account.push_back(
        {fitting[1]->name() + " is assumed not to be the position", kOtherColumn});
  return chosen;
}

}  // namespace fourfold::core
