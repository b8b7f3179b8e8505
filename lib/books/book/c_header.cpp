#include "books/book/c_header.hpp"

#include <array>
#include <numeric>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"

// The header stores no positions. A position picks three cells of a table, which are filled so that
// their exclusive or is its move; that takes about 1.23 cells a move. The table would answer any
// other position with nonsense, so the function replays the game to see that it kept to the moves.

namespace fourfold::core {
namespace {

constexpr const char* kHeaderText =
    R"(/* A Connect-4 strategy for {sides} on a {width}x{height} board, written by fourfold.
 * Its {count} moves {promise}, up to ply {ply}.
 *
 *     int fourfold_strategy_move(const unsigned char *moves, int count);
 *
 * Give it the columns played so far, counted from 0. It returns the column to play, or -1 if the
 * game is over, too long, or has left the strategy. */
#ifndef FOURFOLD_STRATEGY_H
#define FOURFOLD_STRATEGY_H

#include <stdint.h>

enum {{ FF_WIDTH = {width}, FF_HEIGHT = {height}, FF_LENGTH = {length}, FF_PLY = {ply} }};
enum {{ FF_SIDES = {side_bits}, FF_ROOTS = {root_count}, FF_BITS = {bits} }};

/* A column is a 1, and then a bit for each stone from the bottom up: 1 for the second player. */
static const uint32_t ff_roots[FF_ROOTS][FF_WIDTH] = {{{roots}}};
static const unsigned char ff_table[] = {{{table}
}};

static inline int ff_is_root(const uint32_t *columns) {{
  for (int root = 0; root < FF_ROOTS; ++root) {{
    int same = 1, mirrored = 1;
    for (int c = 0; c < FF_WIDTH; ++c) {{
      same &= columns[c] == ff_roots[root][c];
      mirrored &= columns[FF_WIDTH - 1 - c] == ff_roots[root][c];
    }}
    if (same || mirrored) return 1;
  }}
  return 0;
}}

/* Below 0 if the table has the mirror image instead, and 0 if the two are the same. */
static inline int ff_lean(const uint32_t *columns) {{
  for (int c = 0, d = FF_WIDTH - 1; c < d; ++c, --d)
    if (columns[c] != columns[d]) return columns[c] < columns[d] ? 1 : -1;
  return 0;
}}

static inline int ff_look_up(const uint32_t *columns) {{
  const int mirrored = ff_lean(columns) < 0;
  unsigned move = 0;
  for (uint32_t third = 0; third < 3; ++third) {{
    uint32_t hash = (UINT32_C({seed}) + third) * UINT32_C({multiplier:#x}), bit;
    for (int c = 0; c < FF_WIDTH; ++c) {{
      hash = (hash ^ columns[mirrored ? FF_WIDTH - 1 - c : c]) * UINT32_C({multiplier:#x});
      hash ^= hash >> 15;
    }}
    bit = (third * {third} + hash % {third}) * FF_BITS;
    move ^= (ff_table[bit / 8] | (unsigned)ff_table[bit / 8 + 1] << 8) >> bit % 8;
  }}
  move &= (1u << FF_BITS) - 1;
  return mirrored ? FF_WIDTH - 1 - (int)move : (int)move;
}}

/* Whether the stone on top of a column makes a line. */
static inline int ff_has_won(const uint32_t *columns, const int *heights, int column) {{
  for (int line = 0; line < 4; ++line) {{
    int length = 1;
    for (int way = -1; way <= 1; way += 2) {{
      int c = column, row = heights[column] - 1;
      for (;; ++length) {{
        c += line == 3 ? 0 : way;
        row += line == 3 ? way : way * (line - 1);
        if (c < 0 || c >= FF_WIDTH || row < 0 || row >= heights[c]) break;
        if (((columns[c] >> (heights[c] - 1 - row)) ^ columns[column]) & 1) break;
      }}
    }}
    if (length >= FF_LENGTH) return 1;
  }}
  return 0;
}}

static inline int fourfold_strategy_move(const unsigned char *moves, int count) {{
  uint32_t columns[FF_WIDTH];
  int heights[FF_WIDTH] = {{0}}, is_followed = 0;
  if (count < 0 || count >= FF_PLY || !(FF_SIDES >> count % 2 & 1)) return -1;
  for (int c = 0; c < FF_WIDTH; ++c) columns[c] = 1;
  for (int ply = 0; ply < count; ++ply) {{
    const int column = moves[ply];
    if (column >= FF_WIDTH || heights[column] == FF_HEIGHT) return -1;
    is_followed = is_followed || ff_is_root(columns);
    if (is_followed && ply % 2 == count % 2) {{
      const int ours = ff_look_up(columns);
      is_followed = column == ours || (column == FF_WIDTH - 1 - ours && ff_lean(columns) == 0);
    }}
    columns[column] = columns[column] << 1 | (uint32_t)(ply % 2);
    ++heights[column];
    if (ff_has_won(columns, heights, column)) return -1;
  }}
  return is_followed || ff_is_root(columns) ? ff_look_up(columns) : -1;
}}

#endif
)";

constexpr std::uint32_t kHashMultiplier = 0x9e3779b1;
constexpr std::size_t kNumbersPerLine = 25;

using ColumnCodes = std::vector<std::uint32_t>;

ColumnCodes column_codes(const Position& position) {
  const Board board = position.board();
  ColumnCodes codes(board.width(), 1);
  for (int column = 0; column < board.width(); ++column) {
    for (Bits cell = board.cell(column, 0); (cell & position.occupied()) != 0; cell <<= 1)
      codes[column] = codes[column] << 1 | ((cell & position.first_player()) != 0 ? 0 : 1);
  }
  return codes;
}

struct CodedMove {
  ColumnCodes columns;
  int move;
};

/// Each move that can be needed, on the side of the mirror that the header looks up.
std::vector<CodedMove> moves_to_store(const Strategy& strategy) {
  std::vector<CodedMove> moves;
  for (const Sides side : each_of(strategy.sides())) {
    for (Position position : strategy.positions_met(side)) {
      if (column_codes(position.mirrored()) < column_codes(position))
        position = position.mirrored();
      const auto move = strategy.move(position);
      if (!move) throw InputError("the strategy does not answer every reply");
      moves.push_back({column_codes(position), *move});
    }
  }
  return moves;
}

struct XorTable {
  std::uint32_t seed = 0;
  std::uint32_t third = 0;
  std::vector<int> cells;

  [[nodiscard]] std::array<std::size_t, 3> cells_of(const CodedMove& move) const {
    std::array<std::size_t, 3> picked{};
    for (std::uint32_t part = 0; part < picked.size(); ++part) {
      std::uint32_t hash = (seed + part) * kHashMultiplier;
      for (const std::uint32_t column : move.columns) {
        hash = (hash ^ column) * kHashMultiplier;
        hash ^= hash >> 15;
      }
      picked[part] = part * third + hash % third;
    }
    return picked;
  }

  /// A move that has a cell to itself can be set last, whatever the others need. So such moves are
  /// set aside one by one, and filled in in reverse. False if some never come free.
  bool fill(const std::vector<CodedMove>& moves) {
    cells.assign(3 * third, 0);
    std::vector<int> sharers(cells.size());
    std::vector<std::size_t> xor_of_sharers(cells.size());
    const auto count = [&](std::size_t move, int change) {
      for (const std::size_t cell : cells_of(moves[move])) {
        sharers[cell] += change;
        xor_of_sharers[cell] ^= move;
      }
    };
    for (std::size_t move = 0; move < moves.size(); ++move) count(move, 1);

    std::vector<std::size_t> to_visit(cells.size());
    std::iota(to_visit.begin(), to_visit.end(), 0);
    std::vector<std::pair<std::size_t, std::size_t>> set_aside;
    while (!to_visit.empty()) {
      const std::size_t cell = to_visit.back();
      to_visit.pop_back();
      if (sharers[cell] != 1) continue;
      const std::size_t move = xor_of_sharers[cell];
      set_aside.emplace_back(move, cell);
      count(move, -1);
      for (const std::size_t freed : cells_of(moves[move])) to_visit.push_back(freed);
    }
    for (auto entry = set_aside.rbegin(); entry != set_aside.rend(); ++entry) {
      const auto [a, b, c] = cells_of(moves[entry->first]);
      cells[entry->second] = moves[entry->first].move ^ cells[a] ^ cells[b] ^ cells[c];
    }
    return set_aside.size() == moves.size();
  }
};

std::string spell_table(const XorTable& table, int bits) {
  // The look-up reads two bytes wherever a cell starts.
  std::vector<int> bytes(table.cells.size() * bits / 8 + 2);
  for (std::size_t bit = 0; bit < table.cells.size() * bits; ++bit)
    bytes[bit / 8] |= (table.cells[bit / bits] >> bit % bits & 1) << bit % 8;
  std::string text;
  for (std::size_t byte = 0; byte < bytes.size(); ++byte)
    text += fmt::format("{}{},", byte % kNumbersPerLine == 0 ? "\n" : "", bytes[byte]);
  return text;
}

}  // namespace

std::string encode_c_header(const Strategy& strategy) {
  const std::vector<CodedMove> moves = moves_to_store(strategy);
  XorTable table{.third = static_cast<std::uint32_t>(moves.size() * 41 / 100 + 1)};
  while (!table.fill(moves)) {
    table.seed += 3;
    table.third += table.third / 200 + 1;
  }

  const Coverage& coverage = strategy.coverage();
  const Board board = coverage.board();
  const auto bits = static_cast<int>(std::bit_width(static_cast<unsigned>(board.width() - 1)));
  std::vector<std::string> roots;
  roots.reserve(coverage.roots.size());
  for (const Root& root : coverage.roots)
    roots.push_back(fmt::format("{{{}}}", fmt::join(column_codes(root.position), ", ")));
  using fmt::arg;
  return fmt::format(
      fmt::runtime(kHeaderText), arg("sides", describe(strategy.sides())),
      arg("width", board.width()), arg("height", board.height()),
      arg("length", board.line_length()), arg("count", moves.size()), arg("ply", coverage.ply),
      arg("promise", coverage.weak ? "keep the best outcome" : "win soonest and lose latest"),
      arg("side_bits", static_cast<int>(strategy.sides())), arg("root_count", roots.size()),
      arg("bits", bits), arg("roots", fmt::format("{}", fmt::join(roots, ",\n"))),
      arg("table", spell_table(table, bits)), arg("seed", table.seed),
      arg("multiplier", kHashMultiplier), arg("third", table.third));
}

}  // namespace fourfold::core
