#include <algorithm>

#include "books/book/walk.hpp"
#include "files/records/record_reader.hpp"
#include "game/connect4/huffman.hpp"
#include "game/connect4/sampler.hpp"
#include "game/connect4/score.hpp"
#include "game/connect4/tactics.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/drawing.hpp"
#include "game/notation/moves.hpp"
#include "interfaces/api/bridge.hpp"
#include "interfaces/api/position_list.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::v1 {
namespace {

Record parsed_record(std::string_view text, const ReadOptions& options) {
  Record record = read_position(text, options);
  if (!record.error.empty()) throw InputError(quote(text) + ": " + record.error);
  return record;
}

}  // namespace

Position::Position(Size size) : size_(size) { board_of(size); }

Position Position::parse(std::string_view text, Size size, bool zero_based) {
  return Access::outer(parsed_record(text, {{board_of(size), zero_based}, false}).position);
}

Position Position::from_cells(std::span<const std::int8_t> cells, Size size) {
  const Board board = board_of(size);
  if (std::ssize(cells) != board.cells())
    throw InputError(
        fmt::format("a {} board has {} cells, not {}", board.name(), board.cells(), cells.size()));
  std::array<Bits, 4> by_value{};  // From -1 to 2.
  const std::int8_t* cell = cells.data();
  for (int row = size.height - 1; row >= 0; --row) {
    for (int column = 0; column < size.width; ++column, ++cell) {
      if (*cell < -1 || *cell > 2) throw InputError("a cell must be 0, 1, and 2 or -1");
      by_value[*cell + 1] |= board.cell(column, row);
    }
  }
  if (by_value[0] != 0 && by_value[3] != 0) throw InputError("the board has both 2 and -1 in it");
  return Access::outer(with_public_errors(
      [&] { return core::Position::from_stones(board, by_value[2], by_value[0] | by_value[3]); }));
}

int Position::stones() const { return Access::inner(*this).stones(); }
bool Position::is_over() const { return Access::inner(*this).is_over(); }

int Position::winner() const {
  const core::Position position = Access::inner(*this);
  return !position.is_lost() ? 0 : position.first_player_moves() ? 2 : 1;
}

std::vector<int> Position::legal_moves() const {
  Moves moves = Access::inner(*this).legal_moves();
  std::sort(moves.begin(), moves.end());
  return moves;
}

Position Position::after(int column) const {
  const core::Position position = Access::inner(*this);
  if (column < 0 || column >= size_.width)
    throw InputError(
        fmt::format("there is no column {}: they go from 0 to {}", column, size_.width - 1));
  if (position.is_over()) throw InputError("the game is over");
  if (!position.has_room(column)) throw InputError(fmt::format("column {} is full", column));
  return Access::outer(position.after(column));
}

Position Position::mirrored() const { return Access::outer(Access::inner(*this).mirrored()); }

std::vector<std::int8_t> Position::cells() const {
  std::vector<std::int8_t> values;
  for (const char cell : format_flat(Access::inner(*this)))
    values.push_back(static_cast<std::int8_t>(cell == 'x' ? 1 : cell == 'o' ? 2 : 0));
  return values;
}

std::string Position::to_string() const { return format_position(Access::inner(*this)); }
std::string Position::draw() const { return draw_board(Access::inner(*this)); }

std::size_t Position::hash() const {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bits_.data()), sizeof bits_});
}

std::string Position::key() const { return fmt::format("{}", Access::inner(*this).folded_key()); }

std::string Position::huffman_key() const {
  const HuffmanKey key = core::huffman_key(Access::inner(*this));
  std::string bits;
  for (int index = HuffmanKey::length(board_of(size_), stones()) - 1; index >= 0; --index)
    bits += key.bit(index) ? '1' : '0';
  return bits;
}

std::vector<int> Position::heights() const {
  const core::Position position = Access::inner(*this);
  std::vector<int> counts(size_.width);
  for (int column = 0; column < size_.width; ++column)
    counts[column] = count_bits(position.occupied() & position.board().column_cells(column));
  return counts;
}

std::vector<int> Position::winning_moves() const {
  return is_over() ? Moves() : core::winning_moves(Access::inner(*this));
}

std::vector<int> Position::non_losing_moves() const {
  return is_over() ? Moves() : core::non_losing_moves(Access::inner(*this));
}

std::vector<int> Position::ordered_moves() const {
  Moves moves = non_losing_moves();
  for (const int column : Access::inner(*this).legal_moves()) {
    if (std::count(moves.begin(), moves.end(), column) == 0) moves.push_back(column);
  }
  return moves;
}

std::vector<std::pair<int, int>> Position::threats(int player) const {
  if (player != 1 && player != 2) throw InputError("a player is 1 or 2");
  const core::Position position = Access::inner(*this);
  const Bits found =
      threats_of(position, position.first_player() ^ (player == 1 ? 0 : position.occupied()));
  std::vector<std::pair<int, int>> cells;
  for (int column = 0; column < size_.width; ++column) {
    for (int row = 0; row < size_.height; ++row) {
      if ((found & position.board().cell(column, row)) != 0) cells.emplace_back(column, row);
    }
  }
  return cells;
}

int Position::rollout() const { return roll_out(Access::inner(*this)); }

int Position::plies_left(int score) const {
  const core::Position position = Access::inner(*this);
  if (const Bounds possible = possible_scores(position); !possible.contains(score)) {
    throw InputError(fmt::format("the score there is from {} to {}, not {}", possible.lower,
                                 possible.upper, score));
  }
  return core::plies_left(position, score);
}

std::vector<Position> parse_positions(std::span<const std::string_view> texts, Size size,
                                      bool zero_based) {
  const ReadOptions options{{board_of(size), zero_based}, false};
  std::vector<Turn> turns;
  std::vector<Position> positions = positions_from(texts.size(), [&](std::size_t index) {
    const Record record = parsed_record(texts[index], options);
    turns.push_back(record.turn);
    return Access::outer(record.position);
  });
  refuse_mixed_beginners(turns, refuse_position);
  return positions;
}

std::vector<int> parse_moves(std::string_view text, Size size, bool zero_based) {
  Moves moves;
  if (!trim(text).empty())
    with_public_errors([&] { play_moves(trim(text), board_of(size), zero_based, &moves); });
  return moves;
}

std::vector<Position> random_positions(std::size_t count, int fewest_stones, int most_stones,
                                       std::uint64_t seed, Size size, const Observer& observer) {
  if (fewest_stones < 0 || fewest_stones > most_stones)
    throw InputError("the range of stones is empty");
  const Board board = board_of(size);
  std::vector<Position> positions;
  run_observed(observer, [&](const core::Observer& report) {
    Sampler sampler(board, {fewest_stones, most_stones}, seed);
    for (std::optional<Moves> moves; positions.size() < count && (moves = sampler.next());) {
      report({"sampling", positions.size(), count});
      positions.push_back(Access::outer({board, *moves}));
    }
  });
  return positions;
}

std::vector<Position> all_positions(int ply, Size size, bool up_to_mirror,
                                    const Observer& observer) {
  return positions_after(Position(size), ply, up_to_mirror, observer);
}

std::vector<Position> positions_after(const Position& root, int ply, bool up_to_mirror,
                                      const Observer& observer) {
  const int cells = board_of(root.size()).cells();
  if (ply < root.stones() || ply > cells)
    throw InputError(fmt::format("ply must be from {} to {}", root.stones(), cells));
  if (root.is_over()) return {root};
  std::vector<Position> positions;
  run_observed(observer, [&](const core::Observer& report) {
    // The list takes several times the memory of the walk, which refuses what cannot fit.
    const Resources resources{usable_cores(), usable_memory() / 8, report};
    for (const Level& level : walk({Access::inner(root), ply}, resources,
                                   up_to_mirror ? Mirrors::kFolded : Mirrors::kApart)) {
      for (std::size_t index = 0; index < level.size(); ++index) {
        if (index % 4096 == 0) report({"listing", positions.size(), 0});
        positions.push_back(Access::outer(level.position(index)));
      }
    }
  });
  return positions;
}

}  // namespace fourfold::v1
