#include "records/record.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/characters.hpp"
#include "notation/moves.hpp"
#include "records/fields.hpp"
#include "records/scored_line.hpp"

namespace fourfold::core {
namespace {

/// The values, if the text is meant as a board, even a faulty one, rather than as moves.
std::optional<CellValues> meant_as_board(std::string_view text, const Dialect& dialect) {
  const BoardSize board = dialect.board;
  const CellLayout& layout = dialect.layout.cells;
  if (text.empty()) return std::nullopt;
  if (all_digits(text) && text.find_first_not_of("012") < 8) return std::nullopt;  // Spares time.
  CellValues cells = split_values(text, board.cells());
  const auto count = std::ssize(cells.values);
  const auto strangers =
      std::count_if(cells.values.begin(), cells.values.end(),
                    [&](const auto& value) { return layout.meaning_of(value) < 0; });
  const bool is_board =
      (count > 0 && count % board.cells() == 0 &&
       (strangers <= 2 || cells.symbols().size() <= 3)) ||
      (strangers == 0 && count > 3 * std::int64_t{board.height()}) ||
      (std::count(cells.values.begin(), cells.values.end(), ".") > 2 && strangers < count);
  return is_board ? std::optional(std::move(cells)) : std::nullopt;
}

void read_board(const CellValues& cells, const std::optional<Extra>& mover, const Dialect& dialect,
                Record& record) {
  const Layout& layout = dialect.layout;
  Stones stones = place_stones(cells, dialect.board, layout.cells);
  const int side = layout.cells.first_is_mover ? 1 : mover ? side_named(mover->value, layout) : 0;
  if (mover && side == 0) {
    throw InputError(
        fmt::format("{} is {}, which is neither side", printable(mover->name), quote(mover->value)),
        kOtherMover);
  }
  if (side == 2) std::swap(stones.first, stones.second);
  record.position = position_of(stones, dialect.board);
  if (side != 0 && record.position.mover() != stones.first) {
    throw InputError(
        layout.cells.first_is_mover
            ? "the stones that the layout gives the side to move are the more"
            : fmt::format("{} says that player {} moves, but that side has more stones",
                          printable(mover->name), printable(mover->value)));
  }
  const bool is_valid_as_given =
      side == 0 && layout.cells == CellLayout() && std::ssize(record.text) == dialect.board.cells();
  if (!is_valid_as_given) record.text = format_flat(record.position);
}

void read_moves(std::string_view text, const Dialect& dialect, Record& record) {
  record.is_move_list = true;
  if (all_digits(text)) {
    record.position = play_moves(text, dialect.board, dialect.zero_based);
    return;
  }
  std::string list(text);
  if (list.size() >= 2 && list.front() == '[' && list.back() == ']') {
    list = trim(text.substr(1, text.size() - 2));
    std::erase(list, '"');
    if (list.empty()) list = "start";
  }
  Moves moves;
  record.position = play_moves(list, dialect.board, dialect.zero_based, &moves);
  const auto tokens = split(list, kMoveSeparators);
  record.text = list.starts_with("1.") ? format_moves(moves, dialect.board, dialect.zero_based)
                                       : fmt::format("{}", fmt::join(tokens, ","));
  // Alone, a two-digit column would read back as two moves.
  if (moves.size() == 1 && record.text.size() > 1) record.text += ',';
}

void read_record(const RawRecord& raw, const ScoredLine& line, const Dialect& dialect,
                 Record& record) {
  check_rules(raw.extras, dialect.board);
  check_rules(raw.settings, dialect.board);
  const Layout& layout = dialect.layout;
  const auto cells = raw.form == RawRecord::Form::kCells ? split_values(line.position, 1)
                                                         : meant_as_board(line.position, dialect);
  std::optional<Extra> mover = cells ? find_mover(raw, layout) : std::nullopt;
  if (cells && !line.stray.empty() && is_letter(line.stray[0]) &&
      side_named(line.stray, layout) != 0)
    mover = {"the line", std::string(line.stray)};
  if (cells) {
    read_board(*cells, mover, dialect, record);
  } else {
    read_moves(line.position, dialect, record);
  }
  if (!line.stray.empty() && !mover) throw InputError(quote(line.stray) + " is no score");
  if (line.score) {
    // An outcome after the cells of the UCI data set is the first player's, as it is there.
    const bool is_reversed = line.is_outcome && cells &&
                             layout.cells.order == CellOrder::kColumnsUp &&
                             !record.position.first_player_moves();
    record.known = {is_reversed ? -*line.score : *line.score,
                    raw.scores_are_weak || line.is_outcome};
  } else if (dialect.needs_scores) {
    record.known = find_known_score(raw, layout, record.position);
  }
}

}  // namespace

void RawRecord::clear() {
  form = Form::kLine;
  scores_are_weak = false;
  text.clear();
  extras.clear();
  settings.clear();
  error.clear();
}

std::size_t RawRecord::bytes() const {
  std::size_t size = text.size() + error.size();
  for (const auto* fields : {&extras, &settings}) {
    for (const Extra& extra : *fields)
      size += sizeof extra + extra.name.size() + extra.value.size();
  }
  return size;
}

void interpret(const RawRecord& raw, const Dialect& dialect, Record& record) {
  const ScoredLine line = split_line(raw, dialect);
  record.text = line.position;
  record.is_move_list = false;
  record.known.reset();
  record.error = raw.error;
  record.cause = {};
  if (!record.error.empty()) return;
  try {
    read_record(raw, line, dialect, record);
  } catch (const InputError& error) {
    const Problem problem = is_row_of_totals(raw)
                                ? Problem{"this is a row of totals, not a position"}
                                : error.problem();
    record.error = dialect.explain(problem);
    record.cause = problem.cause;
  }
}

bool holds_position(std::string_view text, RawRecord::Form form, BoardSize board) {
  const RawRecord raw{.form = form, .text = std::string(text)};
  Record record;
  for (const bool zero_based : {false, true}) {
    interpret(raw, {board, zero_based}, record);
    if (record.error.empty()) return true;
  }
  const ScoredLine line = split_line(raw, {board});
  return line.stray.empty() && board_values(line.position, board).has_value();
}

}  // namespace fourfold::core
