#include "files/records/row_parts.hpp"

#include "game/notation/boards.hpp"
#include "game/notation/moves.hpp"

namespace fourfold::core {
namespace {

bool is_missing(const Cell& cell) {
  return cell.kind == Cell::Kind::kNull ||
         (cell.is_text() && (cell.text.empty() || cell.text == "?"));
}

bool takes_boards(const Layout& layout) {
  return layout.notation == Notation::kUsual || layout.notation == Notation::kBoard;
}

/// No board starts with a long run of four different digits, so that needs no closer look.
bool starts_with_moves(std::string_view text) {
  unsigned digits = 0;
  for (const char c : text.substr(0, leading_digits(text))) digits |= 1U << (c - '0');
  return std::popcount(digits) > 3 && leading_digits(text) > 20;
}

int count_scalars(const Cell& cell) {
  int count = cell.is_list() ? 0 : 1;
  for (const Cell& item : cell.items) count += item.is_list() ? count_scalars(item) : 1;
  return count;
}

/// A text is one value if `are_words`, and else a line of them.
void add_values(const Cell& cell, bool are_words, Values& values) {
  const int start = values.size();
  if (cell.is_list()) {
    for (const Cell& item : cell.items) add_values(item, are_words, values);
  } else if (cell.kind == Cell::Kind::kNumber || cell.kind == Cell::Kind::kFlag) {
    return values.add(cell.number);
  } else if (are_words) {
    return values.add(cell.is_object() ? "{}" : trim(cell.text));
  } else {
    values.add_text(cell.text, Board::kMinSide);
  }
  values.end_group(start);
}

const Cell* find_place(std::span<const Cell> cells, const ColumnPlace& place) {
  const bool is_there = place.index < cells.size() && cells[place.index].name == place.name;
  return is_there ? &cells[place.index] : find_named(cells, place.name);
}

SplitLine cut_characters(std::string_view text, std::pair<int, int> range) {
  std::string_view rest = text;
  const auto place_of = [&](int characters) {
    for (; characters > 0 && !rest.empty(); --characters) take_character(rest);
    return text.size() - rest.size();
  };
  const std::size_t start = place_of(range.first - 1);
  const std::string_view head =
      text.substr(start, place_of(range.second - range.first + 1) - start);
  const auto words = split(rest.empty() ? text.substr(0, start) : rest, kMoveSeparators);
  if (words.empty()) return {trim(head)};
  return {trim(head), SplitLine::End::kLabel, trim(head), words.back()};
}

/// The first words are the position, and the last of any others is its label.
SplitLine cut_words(std::string_view text, std::size_t count) {
  const auto words = split(text, kMoveSeparators);
  if (words.size() <= count) return {text};
  const std::string_view head(text.begin(), words[count - 1].end());
  return {head, SplitLine::End::kLabel, head, words.back()};
}

}  // namespace

std::deque<RowParts> parts_of(std::span<const CellRow> rows, const Layout& layout, Board board) {
  std::deque<RowParts> parts;
  for (const CellRow& row : rows) {
    if (row.kind != CellRow::Kind::kLateSettings &&
        !parts.emplace_back().gather(row, layout, board))
      parts.pop_back();
  }
  return parts;
}

bool RowParts::gather(const CellRow& from, const Layout& layout, Board board) {
  row = &from;
  problem.text = from.error;
  problem.cause = {};
  text = {};
  values.clear();
  is_board = false;
  others.clear();
  roles_.clear();
  if (from.kind == CellRow::Kind::kLine) {
    gather_line(from.cells[0].text, layout, board);
  } else if (from.kind != CellRow::Kind::kLateSettings) {
    gather_cells(layout, board);
  }
  for (const Cell* other : others) note_role(*other);
  for (std::size_t index = 0; from.settings && index < from.settings->size(); ++index)
    note_role((*from.settings)[index]);
  if (from.kind != CellRow::Kind::kPerhapsComment) return true;
  // The words of a comment start with no digit, and are seldom many moves in letters.
  const std::string word = to_lower(text.whole);
  const bool are_moves = word.size() > 3 && std::ranges::all_of(word, [&](char c) {
                           return c >= 'a' && c - 'a' < board.width();
                         });
  return is_board || is_digit(word[0]) || are_moves || word.find("pos=") != kNoPlace ||
         word == "start";
}

void RowParts::note_role(const Cell& cell) {
  const UsualName name = usual_name(cell.name);
  if (name.role != Role::kNone && !is_missing(cell)) roles_.emplace_back(name, &cell);
  if (name.role != Role::kConfiguration) return;
  for (const Cell& member : cell.items) note_role(member);
}

bool RowParts::holds_board(std::string_view position, const Layout& layout, Board board) {
  values.clear();
  if (std::ssize(position) < board.cells() || !takes_boards(layout) || starts_with_moves(position))
    return false;
  values.add_text(position, board.cells());
  return is_board = core::is_board(values, board);
}

void RowParts::gather_line(std::string_view line, const Layout& layout, Board board) {
  if (layout.characters) {
    text = cut_characters(trim(line), *layout.characters);
  } else if (layout.notation >= Notation::kBitboards) {
    text = cut_words(trim(line), layout.notation == Notation::kBitboards ? 2 : 1);
  } else {
    text = split_line(line, board);
  }
  if (holds_board(text.whole, layout, board)) {
    if (text.head != text.whole) text = {text.whole};
    return;
  }
  if (std::ssize(text.head) < board.cells() || text.head == text.whole) return;
  // A label that is set off like the cells before it is one more cell, of a table.
  const char gap = *text.head.end();
  if ((gap == ' ' || text.head.ends_with(']') || text.head.find(gap) == kNoPlace) &&
      holds_board(text.head, layout, board))
    text.end = SplitLine::End::kLabel;
}

void RowParts::gather_cells(const Layout& layout, Board board) {
  std::span<const Cell> cells = row->cells;
  const auto keep_others = [&](const auto& is_taken) {
    for (const Cell& cell : cells) {
      if (!is_taken(cell)) others.push_back(&cell);
    }
  };
  const auto descend = [&](const Cell* holder) {
    keep_others([&](const Cell& cell) { return &cell == holder; });
    cells = holder != nullptr ? holder->items : std::span<const Cell>();
  };
  const auto lack = [&](const std::string& name) {
    if (problem.text.empty())
      problem = {(layout.framing.is_table() ? "no column is named " : "no key is named ") + name,
                 kOtherColumn};
  };
  for (const std::string& key : layout.holder) descend(find_named(cells, key));

  if (layout.columns.size() > 1) {
    std::vector<bool> is_taken(cells.size());
    spelling_.clear();
    for (const ColumnPlace& place : layout.columns) {
      const Cell* cell = find_place(cells, place);
      if (cell == nullptr) return lack(quote(place.name));
      is_taken[cell - cells.data()] = true;
      if (takes_boards(layout)) add_values(*cell, true, values);
      if (!takes_boards(layout) && !is_missing(*cell)) spelling_ += cell->spelling() + ' ';
    }
    is_board = core::is_board(values, board);
    text = {trim(spelling_)};
    return keep_others([&](const Cell& cell) { return is_taken[&cell - cells.data()]; });
  }

  const Cell* found = layout.columns.empty() ? nullptr : find_place(cells, layout.columns[0]);
  if (found == nullptr && layout.takes_usual_names)
    found = cells.size() == 1 && cells[0].name == "value" ? cells.data()
                                                          : find_likeliest(cells, Role::kPosition);
  // An object, such as an observation, stands for the position in it.
  while (found != nullptr && found->is_object()) {
    descend(found);
    found = find_likeliest(cells, Role::kPosition);
  }
  descend(found);
  if (found != nullptr) return gather_value(*found, layout, board);
  lack(layout.takes_usual_names ? "position, moves or board" : quote(layout.columns[0].name));
}

void RowParts::gather_value(const Cell& cell, const Layout& layout, Board board) {
  if (cell.is_list() && takes_boards(layout)) {
    add_values(cell, count_scalars(cell) >= board.cells(), values);
    if ((is_board = core::is_board(values, board))) return;
  }
  // Only in a table is an empty cell a missing one.
  const bool is_empty =
      (cell.is_list() && cell.items.empty()) || (cell.is_text() && cell.text.empty());
  spelling_ = is_empty && !layout.framing.is_table() ? "start" : cell.spelling();
  text = {unwrapped(trim(spelling_))};
  if (layout.characters) text = cut_characters(text.whole, *layout.characters);
  if (!cell.is_list()) holds_board(text.whole, layout, board);
}

const Cell* RowParts::find(std::string_view name) const {
  for (const Cell* other : others) {
    if (is_same_name(other->name, name)) return is_missing(*other) ? nullptr : other;
  }
  return row->settings ? find_named(*row->settings, name) : nullptr;
}

const Cell* RowParts::find(Role role) const {
  const std::pair<UsualName, const Cell*>* best = nullptr;
  for (const auto& one : roles_) {
    if (one.first.role == role && (best == nullptr || one.first.rank < best->first.rank))
      best = &one;
  }
  return best != nullptr ? best->second : nullptr;
}

bool RowParts::says(Role role) const {
  const Cell* cell = find(role);
  return cell != nullptr && plain_value(cell->spelling()) == "1";
}

}  // namespace fourfold::core
