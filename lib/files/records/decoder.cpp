#include "files/records/decoder.hpp"

#include "game/notation/boards.hpp"
#include "game/notation/moves.hpp"
#include "game/notation/outcome.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

int side_named(const std::string& name, const Layout& layout, const CellLayout& cells) {
  // A side that is numbered, and not named by its symbol, is counted in the order of play.
  const auto in_order = [&](int side) { return layout.is_swapped ? 3 - side : side; };
  if (layout.mover_value == MoverValue::kIndexFromZero)
    return name == "0" ? in_order(1) : name == "1" ? in_order(2) : 0;
  const bool is_colour =
      name == "red" || name == "yellow" || name == "black" || name == "white" || name == "blue";
  int side = std::max(cells.meaning_of(name), is_colour ? cells.meaning_of(name.substr(0, 1)) : 0);
  for (const int number : {1, 2}) {
    const std::string digit = std::to_string(number);
    if (side <= 0 &&
        (name == digit || name == "p" + digit || is_same_name(name, "player" + digit) ||
         name == (number == 1 ? "first" : "second")))
      side = in_order(number);
  }
  return side <= 0 ? 0 : layout.mover_value == MoverValue::kLastMover ? 3 - side : side;
}

void decode_board(const RowParts& parts, const Layout& layout, const ReadOptions& options,
                  Record& record) {
  const Board board = options.dialect.board;
  const Stones stones = place_stones(parts.values, board, layout.cells);
  const auto mover =
      layout.cells.first_is_mover ? std::nullopt : find_mover(parts, layout, layout.cells);
  if (mover && mover->side == 0) {
    throw InputError(fmt::format("{} is {}, which is neither side", printable(mover->column),
                                 quote(mover->value)),
                     kOtherMover);
  }
  const bool second_moves = mover ? mover->side == 2 : layout.is_swapped;
  const Bits own = second_moves ? stones.second : stones.first;
  record.position = Position::from_stones(board, own, (stones.first | stones.second) ^ own);
  if (mover && record.position.mover() != own) {
    throw InputError(fmt::format("{} says that player {} moves, but that side has more stones",
                                 printable(mover->column), printable(mover->value)),
                     kOtherMover);
  }
  if (layout.cells.first_is_mover && record.position.mover() != own)
    throw InputError("the stones that the layout gives the side to move are the more");

  const bool first_began = record.position.first_player() == stones.first;
  record.second_began = !first_began;
  record.turn = mover                                        ? Turn::kNamed
                : options.symbols_are_given                  ? Turn::kCertain
                : !first_began                               ? Turn::kSecondAhead
                : stones.surplus() == 0 && stones.first != 0 ? Turn::kConvention
                                                             : Turn::kCertain;
  // A flat string in the plain convention is kept as it was given.
  const bool is_plain = first_began && layout.cells.order == CellOrder::kRowsDown &&
                        layout.cells.meaning_of("x") == 1 && layout.cells.meaning_of("2") == 2;
  if (!is_plain || std::ssize(record.text) != board.cells() ||
      record.text.find_first_not_of(".012xXoO") != kNoPlace || options.symbols_are_given)
    record.text = format_flat(record.position);
}

void decode_position(const RowParts& parts, const Layout& layout, const ReadOptions& options,
                     Record& record) {
  if (parts.is_board || (layout.columns.size() > 1 && parts.values.size() > 0))
    return decode_board(parts, layout, options, record);
  const Board board = options.dialect.board;
  const std::string_view text = parts.text.position(layout.line_scores);
  if (parts.text.end == SplitLine::End::kSuspect && layout.line_scores == LineScores::kOptional)
    throw InputError(quote(parts.text.label) + " is no score");
  try {
    record.position = play_text(text, layout.notation, {board, record.zero_based}, record);
  } catch (const InputError&) {
    // Text that is neither moves nor a board is refused as the one that it is nearer to.
    Values values;
    values.add_text(text, board.cells());
    const auto is_cell = [&](std::size_t kind) {
      return layout.cells.meaning_of(values.symbols[kind]) >= 0;
    };
    const auto cells = std::ranges::count_if(values.kinds, is_cell);
    const bool is_near =
        text.starts_with('|') || (cells > 3 * board.height() && 4 * cells > 3 * values.size());
    if (layout.notation != Notation::kBoard && (layout.notation != Notation::kUsual || !is_near))
      throw;
    place_stones(values, board, layout.cells);
    throw;
  }
}

/// Nothing if the label says that the score is not known.
std::optional<KnownScore> read_label(std::string_view label, std::string_view column,
                                     const RowParts& parts, const Layout& layout,
                                     const Position& position) {
  if (label.empty() || is_inexact_score(label)) return std::nullopt;
  const Role role = role_of(column);
  std::optional<int> outcome = is_digit(label.back()) ? std::nullopt : parse_outcome(label);
  std::optional<int> score = outcome ? outcome : parse_whole_number(label);
  if (layout.labels && !layout.labels->empty()) {
    const auto found = layout.labels->find(plain_value(label));
    score = outcome = found != layout.labels->end() ? std::optional(found->second) : std::nullopt;
  }
  const bool is_weak = outcome || role == Role::kOutcome || parts.says(Role::kWeak);
  if (!score || std::abs(*score) > (is_weak ? 1 : 100)) {
    throw InputError(column.empty() ? quote(label) + " is no score"
                                    : fmt::format("{} is {}, which cannot be read as a score",
                                                  printable(column), quote(label)),
                     layout.labels || (score && is_weak) ? kOtherLabels : kOtherScoreColumn);
  }
  // An outcome after the cells of the UCI data set is the first player's, as it is there.
  const bool is_like_uci =
      outcome && (role == Role::kClass || (column.empty() && parts.is_board &&
                                           layout.cells.order == CellOrder::kColumnsUp));
  const bool is_reversed =
      layout.scores_first_player.value_or(is_like_uci) && !position.first_player_moves();
  return KnownScore{is_reversed ? -*score : *score, is_weak};
}

std::optional<KnownScore> find_known_score(const RowParts& parts, const Layout& layout,
                                           const Position& position) {
  if (layout.score_column == "") return std::nullopt;
  if (parts.text.has_label(layout.line_scores)) {
    const bool names_side = parts.is_board && is_letter(parts.text.label[0]) &&
                            side_named(plain_value(parts.text.label), layout, layout.cells) != 0;
    return names_side ? std::nullopt : read_label(parts.text.label, "", parts, layout, position);
  }
  for (const Role role : {Role::kScore, Role::kOutcome}) {
    const Cell* cell = layout.score_column ? parts.find(*layout.score_column) : parts.find(role);
    if (cell == nullptr) continue;
    if (const auto known = read_label(cell->spelling(), cell->name, parts, layout, position))
      return known;
  }
  return std::nullopt;
}

bool is_row_of_totals(const RowParts& parts) {
  return role_of(parts.text.whole) == Role::kTotal ||
         (!parts.others.empty() && role_of(parts.others[0]->text) == Role::kTotal);
}

}  // namespace

std::string bare_moves(std::string_view text) {
  const std::size_t key = text.find("pos=");
  if (key != kNoPlace && key > 0 && (text[key - 1] == '?' || text[key - 1] == '&')) {
    text = text.substr(key + 4, text.find('&', key) - key - 4);
  } else if (text.starts_with('[') && text.ends_with(']')) {
    text = trim(text.substr(1, text.size() - 2));
  } else {
    return std::string(text);
  }
  std::string moves(text.empty() ? "start" : text);
  std::erase_if(moves, [](char c) { return c == '"' || c == '\''; });
  // In a list, even one number is one move.
  return key == kNoPlace && moves.size() == 2 && all_digits(moves) ? moves + ',' : moves;
}

Position play_text(std::string_view text, Notation notation, Dialect dialect, Record& record) {
  const auto [board, zero_based] = dialect;
  record.is_move_list = notation < Notation::kBitboards;
  if (notation == Notation::kBoard) throw InputError("this is no board");
  if (record.is_move_list && all_digits(text)) return play_moves(text, board, zero_based);
  std::string list = bare_moves(text);
  const auto words = split(list, kMoveSeparators);
  if (!record.is_move_list) {
    if (words.size() != (notation == Notation::kBitboards ? 2 : 1))
      throw InputError(quote(text) + (notation == Notation::kBitboards ? " is not two numbers"
                                                                       : " is not a number"));
    const Position position = notation == Notation::kBitboards
                                  ? parse_bitboards(words[0], words[1], board)
                                  : parse_key(words[0], notation == Notation::kKey, board);
    record.text = format_flat(position);
    return position;
  }
  const bool is_respelled =
      list.starts_with("1.") || (notation == Notation::kDigitsAndLetters && list != "start");
  std::string joined = fmt::to_string(fmt::join(words, ","));
  if (notation == Notation::kDigitsAndLetters && is_respelled) {
    std::string numbers;
    for (const char c : list)
      numbers += (is_letter(c) ? std::to_string(to_lower(c) - 'a' + 10) : std::string(1, c)) + ',';
    list = numbers;
  }
  Moves moves;
  const Position position = play_moves(list, board, zero_based, &moves);
  record.text = is_respelled ? format_moves(moves, board, zero_based) : std::move(joined);
  // Alone, a two-digit column would read back as two moves.
  if (moves.size() == 1 && record.text.size() > 1) record.text += ',';
  return position;
}

std::optional<Problem> other_rules(const RowParts& parts, Board board) {
  const auto number = [&](Role role, int usual) {
    const Cell* cell = parts.find(role);
    return cell != nullptr ? parse_whole_number(cell->spelling()).value_or(usual) : usual;
  };
  const int length = number(Role::kLineLength, board.line_length());
  const int width = number(Role::kWidth, board.width());
  const int height = number(Role::kHeight, board.height());
  if (length != board.line_length()) {
    const bool is_solved = length >= Board::kMinLineLength && length <= Board::kMaxLineLength;
    return Problem{
        fmt::format("{} is {}, but the game being solved is {}; {}",
                    printable(parts.find(Role::kLineLength)->name), length, board.line_name(),
                    is_solved ? fmt::format("use the length {}", length)
                              : "only 3 to 6 in a row can be solved"),
        kGameInFile};
  }
  if (width == board.width() && height == board.height()) return std::nullopt;
  return Problem{
      fmt::format("the file gives {0} columns and {1} rows, not {2}; use the size {0}x{1}", width,
                  height, board.size_name()),
      kGameInFile};
}

std::optional<NamedMover> find_mover(const RowParts& parts, const Layout& layout,
                                     const CellLayout& cells) {
  if (layout.mover_column == "") return std::nullopt;
  const Cell* cell = layout.mover_column ? parts.find(*layout.mover_column) : nullptr;
  if (cell == nullptr) cell = parts.find(Role::kMover);
  const std::string_view label = parts.text.end == SplitLine::End::kLabel ? parts.text.label : "";
  if (cell == nullptr && (label.empty() || !is_letter(label[0]))) return std::nullopt;
  NamedMover mover{cell != nullptr ? cell->name : std::string_view("the line"),
                   plain_value(cell != nullptr ? cell->spelling() : std::string(label))};
  mover.side = side_named(mover.value, layout, cells);
  return cell != nullptr || mover.side != 0 ? std::optional(mover) : std::nullopt;
}

void decode(const RowParts& parts, const Layout& layout, const ReadOptions& options,
            Record& record) {
  record.text = parts.is_board && !parts.text.head.empty()
                    ? parts.text.head
                    : parts.text.position(layout.line_scores);
  record.is_move_list = record.second_began = record.ends_file = record.casts_doubt = false;
  record.zero_based = layout.zero_based || (!options.one_based && parts.says(Role::kZeroBased));
  record.turn = Turn::kCertain;
  record.known.reset();
  record.line = parts.row->line;
  record.error.clear();
  record.extras.resize(parts.others.size());
  std::size_t kept = 0;
  for (const Cell* other : parts.others) {
    // These describe the input's own positions and scores, and would be false of the output's.
    if (const Role role = role_of(other->name); role < Role::kWeak || !parts.says(role))
      record.extras[kept++] = *other;
  }
  record.extras.resize(kept);
  try {
    if (!parts.problem.text.empty()) throw InputError(parts.problem);
    if (const auto problem = other_rules(parts, options.dialect.board)) throw InputError(*problem);
    decode_position(parts, layout, options, record);
    if (options.needs_scores) record.known = find_known_score(parts, layout, record.position);
  } catch (const InputError& error) {
    record.error = is_row_of_totals(parts) ? "this is a row of totals, not a position"
                                           : options.explain(error.problem());
  }
}

}  // namespace fourfold::core
