#include "game/notation/boards.hpp"

#include <set>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

bool has_shape(const Values& values, Board board, const CellLayout& layout) {
  const int inner = layout.planes_last ? layout.planes : 1;
  const std::array sizes{inner, inner * layout.line_length(board), inner * board.cells(),
                         layout.planes * board.cells()};
  return values.size() == sizes.back() && std::ranges::all_of(values.group_sizes, [&](int size) {
           return std::ranges::count(sizes, size) > 0;
         });
}

bool can_take_back(Bits mover, Bits waiter, std::set<Bits>& dead_ends) {
  constexpr std::size_t kDeadEndsOfDoubt = 2000;
  const Bits all = mover | waiter;
  if (all == 0 || dead_ends.size() >= kDeadEndsOfDoubt) return true;
  if (dead_ends.contains(all)) return false;
  // Stones that lie on others go first, since an emptied column offers no more choices.
  for (Bits tops : {waiter & ~(all >> 1) & all << 1, waiter & ~(all >> 1) & ~(all << 1)}) {
    for (; tops != 0; tops &= tops - 1) {
      if (can_take_back(waiter ^ (tops & -tops), mover, dead_ends)) return true;
    }
  }
  dead_ends.insert(all);
  return false;
}

}  // namespace

bool is_board(const Values& values, Board board) {
  const int planes = values.size() / board.cells();
  const auto is_bit = [](const std::string& symbol) { return symbol == "0" || symbol == "1"; };
  if (planes < 1 || planes > 3 || values.size() % board.cells() != 0) return false;
  return planes == 1 ? values.symbols.size() <= 3 : std::ranges::all_of(values.symbols, is_bit);
}

std::optional<Stones> find_stones(const Values& values, Board board, const CellLayout& layout) {
  if (!has_shape(values, board, layout)) return std::nullopt;
  // The cells of each symbol in each plane.
  std::vector<Bits> cells(values.symbols.size() * layout.planes);
  for (int plane = 0; plane < layout.planes; ++plane) {
    for (int column = 0; column < board.width(); ++column) {
      const int bottom = layout.index_of(board, column, 0, plane);
      const int step = layout.index_of(board, column, 1, plane) - bottom;
      Bits cell = board.cell(column, 0);
      for (int row = 0; row < board.height(); ++row, cell <<= 1)
        cells[values.kinds[bottom + row * step] * layout.planes + plane] |= cell;
    }
  }
  std::array<Bits, 4> by_meaning{};  // Strangers come first.
  Bits in_some_plane = 0;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string& symbol = values.symbols[index / layout.planes];
    if (layout.planes == 1) by_meaning[1 + layout.meaning_of(symbol)] |= cells[index];
    if (layout.planes == 1 || symbol == "0") continue;
    const int meaning = layout.meaning_of(std::to_string(index % layout.planes + 1));
    by_meaning[symbol == "1" ? 1 + meaning : 0] |= cells[index];
    by_meaning[0] |= in_some_plane & cells[index];
    in_some_plane |= cells[index];
  }
  if (layout.planes > 1)
    by_meaning[1 + layout.meaning_of("0")] |= board.all_cells() & ~in_some_plane;
  return Stones{by_meaning[2], by_meaning[3], by_meaning[0]};
}

Stones place_stones(const Values& values, Board board, const CellLayout& layout) {
  const auto stones = find_stones(values, board, layout);
  if (values.size() != board.cells() * layout.planes) {
    throw InputError(
        fmt::format("the board has {} cells, and {} has {}{}", values.size(), board.size_name(),
                    board.cells(),
                    layout.planes > 1 ? fmt::format(" in each of {} planes", layout.planes) : ""),
        kOtherBoardSize);
  }
  if (!stones) {
    throw InputError(fmt::format("the board has lines of {} cells, and those of {} have {}",
                                 fmt::join(values.group_sizes, " and "), board.size_name(),
                                 layout.line_length(board)),
                     kOtherBoardSize);
  }
  if (stones->strangers != 0 && layout.planes > 1)
    throw InputError("a cell's planes hold something other than 0 and one 1", kOtherSymbols);
  for (int index = 0; stones->strangers != 0; ++index) {
    if (const std::string& symbol = values.symbols[values.kinds[index]];
        layout.meaning_of(symbol) < 0)
      throw InputError(fmt::format("cell {} of the board is {}", index + 1, quote(symbol)),
                       kOtherSymbols);
  }
  if (stones->floating(board) != 0 && layout.order == CellOrder::kRowsDown) {
    CellLayout upside_down = layout;
    upside_down.order = CellOrder::kRowsUp;
    if (find_stones(values, board, upside_down).value().floating(board) == 0)
      throw InputError("a stone has nothing under it, but none would if the board were upside down",
                       kBottomRowFirst);
  }
  return *stones;
}

bool can_be_played(Bits mover, Bits waiter) {
  std::set<Bits> dead_ends;
  return can_take_back(mover, waiter, dead_ends);
}

std::string format_flat(const Position& position) {
  const Board board = position.board();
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
