#include "notation/boards.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/characters.hpp"

namespace fourfold::core {
namespace {

bool separates_values(char c) {
  return !is_digit(c) && std::string_view(" \t\n,;:|/[]()\"'").find(c) != kNoPlace;
}

/// `""`, `' '` or `[ ]`.
bool starts_blank_value(std::string_view text, bool in_quotes) {
  if (text[0] == '[') return text.starts_with("[ ]");
  const std::size_t end = text.find_first_not_of(' ', 1);
  return !in_quotes && end != kNoPlace && text[end] == text[0];
}

CellValues split_words(std::string_view text) {
  CellValues words;
  bool in_quotes = false;
  int depth = 0;
  int shallowest_group = std::numeric_limits<int>::max();
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    while (at < text.size() && !separates_values(text[at])) ++at;
    if (at > start) words.values.push_back(plain_value(text.substr(start, at - start)));
    if (at == text.size()) break;
    const char c = text[at];
    const bool is_quote = c == '"' || c == '\'';
    if ((is_quote || c == '[') && starts_blank_value(text.substr(at), in_quotes))
      words.values.emplace_back(".");
    if (is_quote) in_quotes = !in_quotes;
    if ((c == ']' || c == '/') && depth < shallowest_group) {
      shallowest_group = depth;
      words.group_sizes.push_back(static_cast<int>(words.values.size()));
    }
    depth += c == '[' ? 1 : c == ']' ? -1 : 0;
    ++at;
  }
  return words;
}

bool floats(Bits stones, BoardSize board) {
  return (stones & ~(stones << 1 | board.bottom_row())) != 0;
}

std::string symbol_at(const CellValues& cells, BoardSize board, const CellLayout& layout,
                      int column, int row) {
  if (layout.planes == 1) return cells.values[layout.index_of(board, column, row, 0)];
  std::string symbol = "0";
  for (int plane = 0; plane < layout.planes; ++plane) {
    const std::string& value = cells.values[layout.index_of(board, column, row, plane)];
    if (value == "0") continue;
    if (value != "1") throw InputError(fmt::format("a plane holds {}, not 0 or 1", quote(value)));
    if (symbol != "0") {
      throw InputError(
          fmt::format("two planes have a stone in column {}, row {}", column + 1, row + 1));
    }
    symbol = std::to_string(plane + 1);
  }
  return symbol;
}

}  // namespace

std::vector<std::string> CellValues::symbols() const {
  std::map<std::string_view, int> counts;
  for (const std::string& value : values) ++counts[value];
  std::vector<std::string> found;
  found.reserve(counts.size());
  for (const auto& entry : counts) found.emplace_back(entry.first);
  std::stable_sort(found.begin(), found.end(),
                   [&](const auto& a, const auto& b) { return counts[a] > counts[b]; });
  return found;
}

std::string plain_value(std::string_view word) {
  constexpr std::string_view kAsEmoji = "\xef\xb8\x8f";  // Only chooses how the character is drawn.
  std::string value = to_lower(word);
  if (value.size() == 1) return value;
  for (std::size_t at = 0; (at = value.find(kAsEmoji, at)) != kNoPlace;)
    value.erase(at, kAsEmoji.size());
  if (value.empty() || value == "null" || value == "none") return ".";
  if (value == "true" || value == "false") return value == "true" ? "1" : "0";
  const auto number = value.find_first_of(".+") != kNoPlace ? parse_number<double>(value) : 10;
  return number && std::abs(*number) < 10 && *number == std::floor(*number)
             ? std::to_string(static_cast<int>(*number))
             : value;
}

CellValues split_values(std::string_view text, int count) {
  CellValues words = split_words(text);
  if (words.values.empty() || std::ssize(words.values) >= count) return words;
  CellValues characters;
  std::size_t length = 0;
  for (std::size_t word = 0; word < words.values.size(); ++word) {
    for (std::string_view rest = words.values[word]; !rest.empty();)
      characters.values.emplace_back(take_character(rest));
    if (word == 0) length = characters.values.size();
    if (characters.values.size() != (word + 1) * length || length < BoardSize::kMinSide)
      return words;
  }
  characters.group_sizes = {static_cast<int>(length)};
  return characters;
}

std::optional<CellValues> board_values(std::string_view text, BoardSize board) {
  if (std::ssize(text) < board.cells() || std::count_if(text.begin(), text.end(), [](char c) {
                                            return c != ' ' && c != ',';
                                          }) < board.cells()) {
    return std::nullopt;
  }
  CellValues cells = split_values(text, board.cells());
  const auto count = std::ssize(cells.values);
  if (count == 0 || count % board.cells() != 0 || count > 3 * std::int64_t{board.cells()})
    return std::nullopt;
  return cells.symbols().size() <= 3 ? std::optional(std::move(cells)) : std::nullopt;
}

Stones place_stones(const CellValues& cells, BoardSize board, const CellLayout& layout) {
  if (std::ssize(cells.values) != board.cells() * layout.planes) {
    throw InputError(
        fmt::format("the board has {} cells, and {} has {}{}", cells.values.size(), board.name(),
                    board.cells(),
                    layout.planes > 1 ? fmt::format(" in each of {} planes", layout.planes) : ""),
        kOtherBoardSize);
  }
  std::array<Bits, 3> by_meaning{};
  Bits upside_down = 0;
  for (int row = board.height() - 1; row >= 0; --row) {
    for (int column = 0; column < board.width(); ++column) {
      const std::string symbol = symbol_at(cells, board, layout, column, row);
      const int meaning = layout.meaning_of(symbol);
      if (meaning < 0) {
        throw InputError(
            fmt::format("cell {} of the board is {}", layout.index_of(board, column, row, 0) + 1,
                        layout.planes == 1 ? quote(symbol) : "in no plane"),
            kOtherSymbols);
      }
      by_meaning[meaning] |= board.cell(column, row);
      if (meaning > 0) upside_down |= board.cell(column, board.height() - 1 - row);
    }
  }
  if (floats(by_meaning[1] | by_meaning[2], board) && !floats(upside_down, board)) {
    throw InputError("a stone has nothing under it, but none would if the board were upside down",
                     layout.order == CellOrder::kRowsDown ? kBottomRowFirst : Cause{});
  }
  return {by_meaning[1], by_meaning[2]};
}

Position position_of(Stones stones, BoardSize board) {
  try {
    return Position::from_stones(board, stones.first, stones.second);
  } catch (const InputError& error) {
    const bool is_stacked_in_turn =
        !floats(stones.first | stones.second, board) &&
        std::abs(count_bits(stones.first) - count_bits(stones.second)) <= 1;
    throw InputError(error.what(), is_stacked_in_turn ? kPlayedPastEnd : Cause{});
  }
}

Position parse_flat(std::string_view text, BoardSize board) {
  return position_of(place_stones(split_values(text, board.cells()), board, {}), board);
}

std::string format_flat(const Position& position) {
  const BoardSize board = position.board();
  std::string text;
  for (int row = board.height() - 1; row >= 0; --row) {
    for (int column = 0; column < board.width(); ++column) {
      const Bits cell = board.cell(column, row) & position.occupied();
      text += cell == 0 ? '.' : (cell & position.first_player()) != 0 ? 'x' : 'o';
    }
  }
  return text;
}

}  // namespace fourfold::core
