#include <set>

#include "files/records/record_reader.hpp"
#include "game/connect4/history.hpp"
#include "game/connect4/huffman.hpp"
#include "game/connect4/sampler.hpp"
#include "game/connect4/score.hpp"
#include "game/notation/boards.hpp"
#include "plumbing/base/bytes.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

TEST_CASE("boards go from 4x4 up to 128 bits", "[connect4]") {
  for (const char* size : {"4x4", "4x31", "25x4", "16x7", "8X7", " 6 x 5 ", "6×5"})
    CHECK_NOTHROW(Board::parse(size));
  for (const char* size :
       {"3x9", "9x3", "4x32", "26x4", "11x11", "0x0", "-7x6", "7", "7x", "7x6x5", "9999999999x4"}) {
    CHECK_THROWS_AS(Board::parse(size), InputError);
  }
}

TEST_CASE("central columns come first, the left one on a tie", "[connect4]") {
  CHECK(Position(Board(7, 6)).legal_moves() == Moves{3, 2, 4, 1, 5, 0, 6});
  CHECK(Position(Board(6, 6)).legal_moves() == Moves{2, 3, 1, 4, 0, 5});
}

TEST_CASE("lines are found in each direction, and not across the top", "[connect4]") {
  for (const char* game : {"1212121", "1122334", "12233434464", "76655454424"})
    CHECK(played(game).is_lost());
  const Board board;
  CHECK(!board.has_line(board.cell(0, 4) | board.cell(0, 5) | board.cell(1, 0) | board.cell(1, 1)));
}

/// Whether a line of the board's length starts in some cell, by walking along it.
bool has_line_by_walking(Board board, Bits stones) {
  for (int cell = 0; cell < board.cells(); ++cell) {
    for (const auto& [right, up] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
      int length = 0;
      for (int x = cell % board.width(), y = cell / board.width();
           x < board.width() && y >= 0 && y < board.height() && (stones & board.cell(x, y)) != 0;
           x += right, y += up)
        ++length;
      if (length >= board.line_length()) return true;
    }
  }
  return false;
}

TEST_CASE("lines and threats of every length are those that a walk finds", "[connect4]") {
  const int length = GENERATE(3, 4, 5, 6);
  Random random(1);
  for (const char* size : {"4x4", "7x6", "8x7", "4x15", "12x4", "10x6", "4x31", "25x4", "16x7"}) {
    const Board board = Board::parse(size).with_line_length(length);
    INFO(board.name());
    Bits stones = 0;
    for (int count = 0; count < 300; ++count) {
      const Bits cell =
          board.cell(random.between(0, board.width() - 1), random.between(0, board.height() - 1));
      const bool completes = has_line_by_walking(board, stones | cell);
      REQUIRE(board.has_line(stones | cell) == completes);
      REQUIRE(((board.completing_cells(stones) & cell) != 0) == completes);
      if (!completes) stones ^= cell;
    }
  }
}

TEST_CASE("the length of a line is part of the game", "[connect4]") {
  CHECK(Board(7, 6, 4) == Board());
  CHECK(Board(7, 6, 5) != Board());
  CHECK(Board(7, 6, 5).name() == "7x6 connect-5");
  CHECK(immediate_score(played("1212", Board(7, 6, 3))) == 19);
  CHECK(!played("1212121", Board(7, 6, 5)).is_over());
  for (const int length : {2, 7}) CHECK_THROWS_AS(Board(7, 6, length), InputError);
}

TEST_CASE("scores and plies left follow Pons's convention", "[connect4]") {
  CHECK(immediate_score(played("121212")) == 18);
  CHECK(plies_left(played("121212"), 18) == 1);
  CHECK(immediate_score(played("1212121")) == -18);
  CHECK(plies_left(played("1212121"), -18) == 0);
  CHECK(plies_left(Position(), 1) == 41);
  CHECK(plies_left(Position(), 0) == 42);
  CHECK(plies_left(Position(Board(6, 4)), -1) == 24);
  CHECK(plies_left(Position(Board(9, 5)), 3) == 41);
}

TEST_CASE("the Huffman key spells out the columns", "[connect4]") {
  CHECK(huffman_key(played("4453")) == HuffmanKey{0, 0b0'0'110'10110'100'0'0});
  CHECK_THROWS_AS(from_huffman_key(Board(), 4, {0, 0b0'0'100'10100'100'0'0}), FormatError);
  CHECK_THROWS_AS(from_huffman_key(Board(), 4, {0, 0x7fff}), FormatError);
}

TEST_CASE("keys, mirrors and histories agree on random positions", "[connect4]") {
  for (const Board board : {Board(4, 4), Board(7, 6), Board(8, 7), Board(10, 6), Board(4, 31),
                            Board(25, 4), Board(16, 7)}) {
    Sampler sampler(board, {0, board.cells() * 3 / 4}, 5, true);
    for (int count = 0; count < 100; ++count) {
      Moves moves = sampler.next().value();
      INFO(board.name() << " " << format_moves(moves, board));
      const Position position(board, moves);
      for (int& column : moves) column = board.width() - 1 - column;
      const Position image(board, moves);
      REQUIRE(position.mirrored() == image);
      REQUIRE(folded_huffman_key(position) == std::min(huffman_key(position), huffman_key(image)));
      REQUIRE(from_huffman_key(board, position.stones(), huffman_key(position)) == position);
      REQUIRE(Position::from_key(board, position.key()) == position);
      REQUIRE(read_position(format_flat(position), {{board}}).position == position);
      const Moves legal = position.legal_moves();
      REQUIRE(position.can_win_at_once() ==
              std::any_of(legal.begin(), legal.end(),
                          [&](int column) { return position.after(column).is_lost(); }));
      if (board.cells() <= 60)
        REQUIRE(Position(board, find_moves_to(position).value()) == position);
    }
  }
}

TEST_CASE("a board that no game reaches has no moves", "[connect4]") {
  const Board board;
  CHECK(!find_moves_to(Position::from_stones(board, board.cell(0, 1), board.cell(0, 0))));
}

TEST_CASE("a sampler gives each position once, and then stops", "[connect4]") {
  Sampler sampler(Board(), {2, 2}, 1);
  std::set<Bits> keys;
  int count = 0;
  for (; const auto moves = sampler.next(); ++count)
    keys.insert(Position(Board(), *moves).folded_key());
  CHECK(count == 25);
  CHECK(keys.size() == 25);
}

}  // namespace
}  // namespace fourfold::core
