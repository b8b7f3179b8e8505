#include "amazons/notation/move_text.hpp"
#include "amazons/notation/position_reader.hpp"
#include "amazons/notation/sgf.hpp"
#include "amazons/plain_board.hpp"
#include "testing.hpp"

namespace fourfold::core::amazons {
namespace {

std::vector<PositionEntry> entries_of(const std::string& text) {
  PositionReader reader(bytes_of(text), State());
  std::vector<PositionEntry> entries;
  PositionEntry entry;
  for (Arrival arrival{}; (arrival = reader.next(entry, Wait{})) != Arrival::kEnded;) {
    if (arrival == Arrival::kReady) entries.push_back(entry);
  }
  return entries;
}

State after(std::string_view moves) {
  Game game;
  amazons::play_moves(game, moves);
  return game.now();
}

TEST_CASE("squares count from the top left, and ranks from the bottom", "[amazons]") {
  for (const char* text : {"d1-d10/j10", "D1-D10-J10", "d1d10xj10", "d1-d10(j10)", " d1 d10 j10 "})
    CHECK(parse_move(text, 10) == Move{93, 3, 9});
  CHECK(State().queens(kWhite) == (only(60) | only(93) | only(96) | only(69)));
  CHECK(format_move({30, 0, 3}, 4) == "a1-a4/d4");
}

TEST_CASE("drawings and SGF read back", "[amazons]") {
  Random random(1);
  for (const State& state : random_states(1, 8)) {
    Game game(state);
    for (int ply = 0; ply < 3 && !game.now().is_over(); ++ply)
      game.play(random_move(game.now(), random));
    const std::string sgf = write_sgf(game, {{"PW", "a (]\\"}});
    INFO(sgf);
    const GameRecord record = read_sgf(sgf);
    CHECK(record.game.moves() == game.moves());
    CHECK(record.info.at("PW") == "a (]\\");
    const auto entries = entries_of(draw_board(state) + sgf + draw_board(game.now()));
    REQUIRE(entries.size() == 3);
    CHECK(entries[0].state == state);
    CHECK(entries[1].state == game.now());
    CHECK(entries[2].state == game.now());
  }
}

TEST_CASE("SGF has its own default, and its main line is followed", "[amazons]") {
  const Game game = read_sgf("(;GM[18]C[(;](;B[djddgd];W[gagcfc])(;B[djdedd]))").game;
  CHECK(game.start().queens(kBlack) == State().queens(kWhite));
  CHECK(game.moves() == std::vector<Move>{{93, 33, 36}, {6, 26, 25}});
  CHECK(read_sgf("(;AE[dj]AB[di]AA[aa:bb])").game.now().arrows() == rectangle(2, 2));
}

TEST_CASE("Quarry's records, which have White at the bottom and no setup, are read", "[amazons]") {
  const Game game = read_sgf("(;GM[18]FF[4]SZ[10]\n;W[gjgddd]WL[899.9];B[jdfhfc]BL[899.9])").game;
  CHECK(game.now() == after("g1-g7/d7 j7-f3/f8"));
  CHECK(read_sgf("(;W[gagcfc])").game.start().queens(kBlack) == State().queens(kWhite));
}

TEST_CASE("move lists may be numbered, and a bare grid has its turn from its arrows", "[amazons]") {
  const auto entries =
      entries_of("# games\r\n1. d1-d7/g7, 2. G10-G8-D8\r\n\r\nstart\n.BB.\nBx.B\nW..W\n.WW.");
  REQUIRE(entries.size() == 3);
  CHECK(entries[0].line == 2);
  CHECK(entries[0].state == after("d1-d7/g7 g10-g8/d8"));
  CHECK(entries[1].state == State());
  CHECK(entries[2].state.mover() == kBlack);
}

TEST_CASE("no-break spaces are spaces", "[amazons]") {
  const auto entries =
      entries_of("d1-d7/g7\u00a0g10-g8/d8\n.\u00a0BB.\nB..B\nW..W\n.WW.\nBlack\u00a0to\u00a0move");
  REQUIRE(entries.size() == 2);
  CHECK(entries[0].state == after("d1-d7/g7 g10-g8/d8"));
  CHECK(entries[1].state == State(4, kBlack));
}

TEST_CASE("a bad position is refused with its cause, and the next is read", "[amazons]") {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"d1-d7", "is not a move"},
           {"d1-d7/k7", "not on a 10x10 board"},
           {"d10-d7/g7", "White is to move"},
           {"d1-d7/g7 d10-d6/d5", "move 2, d10-d6/d5, is illegal: the queen"},
           {"d1-d7/e9", "the arrow has no clear line"},
           {".BB.\nB..B\nW..W\nWWW.", "White has 5"},
           {".BB.\nB..B\nW.W", "row 3 has 3"},
           {"W.B\n\nW.B", "not clear where it ends"},
           {"W.O\nB.X", "both O and W"},
           {".", "is not a move"},
           {"1. 2.", "is no position"},
           {"1 .BB.\n2 B..B\n3 W..W\n4 .WW.", "count down"},
           {"(;GM[1])", "Amazons is 18"},
           {"(;SZ[12])", "not supported"},
           {"(;AW[aa:ae])", "four queens"},
           {"(;AA[aa]AE[aa])", "twice"},
           {"(;B[djdd])", "three points"},
           {std::string(2 * kMiB, 'd'), "longer than 1 MiB"}}) {
    const auto entries = entries_of(text + "\nstart\n");
    REQUIRE(entries.size() == 2);
    CHECK_MENTIONS(entries[0].error, cause);
    CHECK(entries[1].error.empty());
  }
  const auto cut_short = entries_of("(;B[djddgd]");
  CHECK_MENTIONS(cut_short.at(0).error, "closing bracket");
}

TEST_CASE("a grid ends where it must", "[amazons]") {
  const auto sizes = [](const std::string& text) {
    std::string found;
    for (const PositionEntry& entry : entries_of(text))
      found += entry.error + entry.state.size().text() + ' ';
    return found;
  };
  const std::string square = ".BB.\nB..B\nW..W\n.WW.\n";
  CHECK(sizes(square + square) == "4 4 ");
  CHECK(sizes(square + "....\nxx..\n") == "4x6 ");
  CHECK(sizes(square + "....\n\nW...\n...B\n\n..W.\nB...\n") == "4x5 4x2 4x2 ");
  CHECK(sizes(".BB.\n\nB..B\n\nW..W\n\n.WW.\n\n" + square) == "4 4 ");
  CHECK(sizes("# two queens\nW . . # White's\n. . B\n") == "3x2 ");
  for (const char* narrow : {"W.B:black", "W/./B:black", ".X#|..O:white"}) {
    const State state = entries_of(narrow).at(0).state;
    CHECK(entries_of(draw_board(state)).at(0).state == state);
  }
  CHECK(sizes("#O#\n###\nX..\n.X|O.\n") == "3 2 ");
}

}  // namespace
}  // namespace fourfold::core::amazons
