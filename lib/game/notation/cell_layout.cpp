#include "game/notation/cell_layout.hpp"

#include "plumbing/base/error.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {

int CellLayout::index_of(Board board, int column, int row, int plane) const {
  const bool is_upward = order == CellOrder::kRowsUp || order == CellOrder::kColumnsUp;
  const int line = is_upward ? row : board.height() - 1 - row;
  const int cell = is_by_columns() ? column * board.height() + line : line * board.width() + column;
  return planes_last ? cell * planes + plane : plane * board.cells() + cell;
}

int CellLayout::meaning_of(std::string_view symbol) const {
  // The spellings that a file uses come first, so this spares a search through the others.
  for (int meaning = 0; meaning < 3 && symbol.size() == 1; ++meaning) {
    const std::string& spellings = symbols[meaning];
    if (spellings[0] == symbol[0] && spellings.size() > 1 && spellings[1] == ' ') return meaning;
  }
  for (int meaning = 0; meaning < 3; ++meaning) {
    const std::string_view spellings = symbols[meaning];
    for (std::size_t start = 0, end = 0; start < spellings.size(); start = ++end) {
      while (end < spellings.size() && spellings[end] != ' ') ++end;
      if (spellings.substr(start, end - start) == symbol) return meaning;
    }
  }
  return -1;
}

std::vector<int> NamedLayout::shape(Board board) const {
  if (is_flat) return {board.cells()};
  std::vector axes{board.height(), board.width()};
  if (layout.is_by_columns()) std::swap(axes[0], axes[1]);
  if (layout.planes > 1) axes.insert(layout.planes_last ? axes.end() : axes.begin(), layout.planes);
  return axes;
}

std::span<const NamedLayout> named_layouts() {
  using enum CellOrder;
  static const std::vector<NamedLayout> layouts{
      {"kaggle", {kRowsDown, {"0", "1", "2"}}, true},
      {"alpha-zero-general", {kRowsDown, {"0", "1", "-1"}, 1, false, true}},
      {"pettingzoo", {kRowsDown, {"0", "1", "2"}, 2, true, true}},
      {"pgx", {kRowsDown, {"0", "1", "2"}, 2, true, true}},
      {"openspiel", {kRowsUp, {"3", "1", "2"}, 3}},
      {"openspiel-relative", {kRowsUp, {"3", "2", "1"}, 3, false, true}},
      {"alphazero.jl", {kColumnsUp, {"1", "2", "3"}, 3, true, true}},
      {"bitbully", {kColumnsUp, {"0", "1", "2"}}},
      {"planes", {kRowsDown, {"0", "1", "2"}, 2, false, true}},
      {"uci", {kColumnsUp, {"b", "x", "o"}}, true},
      {"pmlb", {kColumnsUp, {"0", "2", "1"}}, true},
  };
  return layouts;
}

const NamedLayout& layout_named(std::string_view name) {
  const auto letters = [](std::string_view text) {
    std::string kept = to_lower(text);
    std::erase_if(kept, [](char c) { return !is_letter(c); });
    return kept;
  };
  for (const NamedLayout& named : named_layouts()) {
    if (letters(named.name) == letters(name)) return named;
  }
  throw InputError(quote(name) + " is not one of: " + names_of_layouts());
}

std::string names_of_layouts() {
  std::string names;
  for (const NamedLayout& named : named_layouts())
    names.append(names.empty() ? "" : ", ").append(named.name);
  return names;
}

}  // namespace fourfold::core
