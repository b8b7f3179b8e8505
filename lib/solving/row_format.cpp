#include "solving/row_format.hpp"

#include <algorithm>

#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/jobs/row_runner.hpp"

namespace fourfold::core {
namespace {

class FieldFormat : public RowFormat {
 public:
  explicit FieldFormat(FieldChoice choice) : choice_(std::move(choice)), writer_(choice_.format) {}

  std::string begin(const Record& first) override {
    const auto has_any = [&](std::initializer_list<Field> fields) {
      return std::find_first_of(choice_.fields.begin(), choice_.fields.end(), fields.begin(),
                                fields.end()) != choice_.fields.end();
    };
    choice_.dialect.zero_based = choice_.dialect.zero_based || first.zero_based;
    // Only rows with their positions can be read again.
    choice_.is_marked = choice_.is_marked && has_any({Field::kPosition});
    if (choice_.is_marked && choice_.weak && has_any({Field::kScore, Field::kMoves}))
      marks_.push_back(cell("weak", true));
    if (choice_.is_marked && choice_.dialect.zero_based) marks_.push_back(cell("zero_based", true));
    names_mover_ = choice_.is_marked && first.turn == Turn::kNamed && !first.extras.empty();
    if (choice_.format == OutputFormat::kText) {
      std::string comment;
      for (const Cell& mark : marks_) comment += mark.name == "weak" ? " weak" : " zero-based";
      return comment.empty() ? "" : '#' + comment + '\n';
    }
    Row blank{first};
    blank.record.error = "only the names are wanted";
    return writer_.begin(cells_of(blank), first.extras);
  }

  void format(const Row& row, std::string& out) const override {
    if (choice_.refusal && !row.record.error.empty()) return void(out += *choice_.refusal);
    writer_.write(cells_of(row), row.record.extras, error_of(row), out);
  }

  void expect(const Row& row, bool is_answered, std::string& out) const override {
    std::vector<Cell> cells = cells_of(row, is_answered);
    cells.resize(choice_.fields.size());
    for (std::size_t place = 0; place < cells.size(); ++place) {
      const Field field = choice_.fields[place];
      // A refused position is given as far as it was understood.
      const bool is_known =
          field == Field::kPosition
              ? row.record.error.empty()
              : field == Field::kKey || !row.record.error.empty() ||
                    (is_answered && field != Field::kNodes && field != Field::kMicros);
      for (Cell& one :
           cells[place].is_list() ? std::span(cells[place].items) : std::span(&cells[place], 1)) {
        if (!is_known) one = {Cell::Kind::kNumber, one.name, std::string(kAnyValue)};
      }
    }
    writer_.write_start(cells, error_of(row), out);
  }

  [[nodiscard]] std::optional<std::string> left_out(const Record& record) const override {
    const Cell* extra = writer_.left_out(record.extras);
    if (extra == nullptr) return std::nullopt;
    return quote(extra->name) + " is left out, since the first row has no such column";
  }

 private:
  static std::string error_of(const Row& row) {
    return row.record.error.empty() ? "" : row.record.note();
  }

  /// A refused row has only its position.
  [[nodiscard]] std::vector<Cell> cells_of(const Row& row, bool is_answered = true) const {
    const Record& record = row.record;
    const bool is_refused = !record.error.empty();
    // What is marked must hold for all rows, also if they come from files that count differently.
    const bool zero_based =
        choice_.is_marked || is_refused ? choice_.dialect.zero_based : record.zero_based;
    std::vector<Cell> cells;
    cells.reserve(choice_.fields.size() + marks_.size());
    for (const Field field : choice_.fields) {
      const bool is_known =
          field == Field::kPosition || (!is_refused && (is_answered || field == Field::kKey));
      Cell& one =
          cells.emplace_back(is_known ? cell_of(field, record, row.answer, zero_based) : Cell());
      one.name = name_of(field);
      if (field != Field::kMoves) continue;
      one.kind = Cell::Kind::kList;
      one.items.resize(choice_.dialect.board.width());
      for (std::size_t column = 0;
           choice_.format == OutputFormat::kCsv && column < one.items.size(); ++column)
        one.items[column].name = fmt::format("move_{}", column + (zero_based ? 0 : 1));
    }
    if (choice_.format == OutputFormat::kText) return cells;
    cells.insert(cells.end(), marks_.begin(), marks_.end());
    // The position is written with x first, whichever side the user's column names.
    if (choice_.format == OutputFormat::kCsv
            ? names_mover_
            : choice_.is_marked && record.turn == Turn::kNamed && !record.extras.empty())
      cells.push_back(cell("to_move", is_refused                             ? ""
                                      : record.position.first_player_moves() ? "x"
                                                                             : "o"));
    return cells;
  }

  FieldChoice choice_;
  RowWriter writer_;
  std::vector<Cell> marks_;
  bool names_mover_ = false;
};

/// The game's record with the columns about a move, which are null without one, before its own.
Record with_move_columns(Record game, const ReviewedMove* move = nullptr) {
  std::vector columns{cell("game", game.line),    Cell{.name = "ply"},     Cell{.name = "move"},
                      Cell{.name = "move_score"}, Cell{.name = "mistake"}, Cell{.name = "blunder"}};
  const auto set = [&](std::size_t column, const auto& value) {
    columns[column] = cell(columns[column].name, value);
  };
  if (move != nullptr) {
    set(1, move->position.stones() + 1);
    set(2, move->column + (game.zero_based ? 0 : 1));
    if (move->after.is_exact()) set(3, move->after.bounds.lower);
    if (move->mistake) set(4, name_of(*move->mistake));
    if (move->mistake) set(5, is_blunder(*move->mistake));
  }
  game.extras.insert(game.extras.begin(), columns.begin(), columns.end());
  return game;
}

class ReviewTableFormat final : public FieldFormat {
 public:
  using FieldFormat::FieldFormat;

  std::string begin(const Record& first) override {
    return FieldFormat::begin(with_move_columns(first));
  }

  void format(const Row& game, std::string& out) const override {
    if (!game.record.error.empty())
      return FieldFormat::format({with_move_columns(game.record)}, out);
    Moves played;
    for (const ReviewedMove& move : game.review.moves) {
      Row row{with_move_columns(game.record, &move), move.before};
      row.record.text = format_moves(played, move.position.board(), game.record.zero_based);
      row.record.position = move.position;
      FieldFormat::format(row, out);
      played.push_back(move.column);
    }
  }

  [[nodiscard]] std::optional<std::string> left_out(const Record& record) const override {
    return FieldFormat::left_out(with_move_columns(record));
  }
};

}  // namespace

std::unique_ptr<RowFormat> make_row_format(FieldChoice choice) {
  return std::make_unique<FieldFormat>(std::move(choice));
}

std::unique_ptr<RowFormat> make_review_table_format(FieldChoice choice) {
  return std::make_unique<ReviewTableFormat>(std::move(choice));
}

}  // namespace fourfold::core
