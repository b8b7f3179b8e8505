#include "files/records/choosing/trial.hpp"

#include "files/records/decoder.hpp"
#include "game/notation/boards.hpp"

namespace fourfold::core {
namespace {

/// The stones of the position that a row holds in some layout, or -1.
int stones_in(const RowParts& parts, const Layout& layout, Board board) {
  if (!parts.problem.text.empty() || parts.text.end == SplitLine::End::kSuspect) return -1;
  if (parts.is_board) {
    for (const CellLayout& cells :
         cell_layouts(parts.values.symbols, parts.values.size() / board.cells(), {})) {
      const auto stones = find_stones(parts.values, board, cells);
      if (stones && stones->slips(board) == 0) return count_bits(stones->first | stones->second);
    }
    return -1;
  }
  const bool is_list = parts.text.end == SplitLine::End::kLastOfList;
  int stones = -1;
  for (int way = 0; stones < 0 && way < (is_list ? 4 : 2); ++way) {
    const LineScores rule = way < 2 ? LineScores::kOptional : LineScores::kAlways;
    stones = stones_in_text(parts.text.position(rule), layout.notation, {board, way % 2 == 1});
  }
  return stones;
}

/// Each symbol may be the empty cell. Of the other two, one that usually begins comes first.
std::vector<std::array<std::string, 3>> symbol_choices(std::vector<std::string> seen, int planes) {
  if (planes == 2) return {{"0", "1", "2"}};
  if (planes == 3) return {{"3", "1", "2"}, {"1", "2", "3"}, {"2", "1", "3"}};
  const CellLayout usual;
  std::vector choices{usual.symbols};
  for (const std::string& symbol : seen) {
    if (const int meaning = usual.meaning_of(symbol); meaning >= 0)
      choices[0][meaning].insert(0, symbol + ' ');
  }
  std::ranges::sort(seen, {},
                    [&](auto& one) { return std::pair(usual.meaning_of(one) != 1, one); });
  seen.resize(3);
  for (int empty = 0; empty < 3; ++empty) {
    const std::array choice{seen[empty], seen[empty == 0 ? 1 : 0], seen[empty == 2 ? 1 : 2]};
    const bool is_usual = usual.meaning_of(choice[0]) == 0 && usual.meaning_of(choice[1]) == 1 &&
                          usual.meaning_of(choice[2]) == 2;
    if (!is_usual && !choice[0].empty()) choices.push_back(choice);
  }
  return choices;
}

}  // namespace

Trial::Trial(Layout tried, const RowSample& sample, Board board) : layout(std::move(tried)) {
  RowParts parts;
  for (const CellRow& row : sample) {
    const bool counts =
        row.kind != CellRow::Kind::kLateSettings && parts.gather(row, layout, board);
    stones.push_back(counts ? stones_in(parts, layout, board) : -1);
    rows += counts ? 1 : 0;
    if (stones.back() < 0) continue;
    ++fits;
    boards += parts.is_board ? 1 : 0;
    const std::string_view text = parts.text.whole;
    const bool is_list = text.find_first_of(" ,") != kNoPlace && row.kind != CellRow::Kind::kLine;
    longest = std::max<std::size_t>(longest, parts.is_board ? board.cells()
                                             : is_list      ? stones.back()
                                                            : text.size());
  }
  if (layout.framing.format == InputFormat::kGrid && boards == 0) fits = 0;  // They are mere lines.
}

Trial::Trial(const Cell& value, bool is_line, const ReadOptions& options)
    : Trial(options.layout,
            {{is_line ? CellRow::Kind::kLine : CellRow::Kind::kCells, 1, {cell("value", value)}}},
            options.dialect.board) {}

int stones_in_text(std::string_view text, Notation notation, Dialect dialect) try {
  Record record;
  return play_text(text, notation, dialect, record).stones();
} catch (const InputError&) {
  return -1;
}

std::vector<CellLayout> cell_layouts(const std::vector<std::string>& symbols, int planes,
                                     const ReadOptions& options) {
  using enum CellOrder;
  CellLayout layout = options.layout.cells;
  if (!options.planes_are_given) layout.planes = planes;
  std::vector<CellLayout> layouts;
  for (const auto& choice : options.symbols_are_given ? std::vector{layout.symbols}
                                                      : symbol_choices(symbols, layout.planes)) {
    layout.symbols = choice;
    for (const CellOrder order : options.orders.empty()
                                     ? std::vector{kRowsDown, kRowsUp, kColumnsUp, kColumnsDown}
                                     : options.orders) {
      layout.order = order;
      layouts.push_back(layout);
      if (layout.planes > 1 && !options.planes_are_given)
        layouts.emplace_back(layout).planes_last = true;
    }
  }
  return layouts;
}

}  // namespace fourfold::core
