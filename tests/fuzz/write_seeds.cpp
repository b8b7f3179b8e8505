// Usage: write_seeds FOLDER. Writes small valid inputs into a folder for each fuzzer.

#include <filesystem>
#include <fstream>

#include "books/book/choose_strategy.hpp"
#include "books/book/cost_book.hpp"
#include "books/book/pons.hpp"
#include "books/book/solved_book.hpp"
#include "books/bookgen/journal.hpp"
#include "checking/proof/version1_writer.hpp"
#include "checking/verify/prover.hpp"
#include "game/connect4/sampler.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/drawing.hpp"
#include "long_solve/checkpoint/snapshot.hpp"
#include "plumbing/base/compression.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

using namespace std::string_literals;
using Seeds = std::vector<std::string>;

Seeds position_seeds() {
  const Position position(Board(), {3, 3, 4, 2});
  std::string cells = "b";
  for (int cell = 1; cell < Board().cells(); ++cell) cells += ",b";
  Seeds seeds{"4453 -2\nddec\n4,4,5,3\n# weak\n4 4 5 3 +1\nstart\n",
              "Title\n\nid;moves\r\n1;\"4453\"\r\n",
              "\xff\xfe"
              "4\0"
              "5\0\n\0"s,
              "{\"moves\": \"4453\", \"id\": 1}\n[4, 4]\n",
              R"({"name": "n", "positions": [{"moves": [4, 4]}, "12"]})",
              "@relation c\n@attribute a1 {x,o,b}\n@data\n" + cells + ",win\n",
              cells + ",draw\n",
              format_flat(position),
              draw_board(position),
              compress("4453\n", 1)};
  for (std::string& seed : seeds) seed.insert(0, 1, '\0');
  return seeds;
}

Seeds book_seeds() {
  Seeds seeds{"B\x12\x34\x50\x23\x45\x61"};
  Sampler late(Board(10, 6), {40, 40}, 1);
  for (const Coverage& coverage :
       {Coverage{Position(Board(4, 4)), 2}, Coverage{Position(Board(5, 4)), 3, true},
        Coverage{Position(Board(10, 6), late.next().value()), 41}}) {
    seeds.push_back(encode_book(coverage, solved_levels(coverage), Origin::kSolved, {}));
  }
  const Coverage rooted({{Position(Board(4, 4), {0}), 3, {0}}, {Position(Board(4, 4), {1, 1}), 3}},
                        false);
  seeds.push_back(encode_book(rooted, solved_levels(rooted), Origin::kSolved, {}));
  seeds.push_back(choose_strategy(*book_from(seeds.back()), Sides::kBoth, {}).encode());
  CostBookWriter by_cost({{Position(Board(4, 4)), 3}, 1, Sides::kFirst});
  by_cost.set(0, {{Position(Board(4, 4)), 0, 1}});
  by_cost.set(2, {{Position(Board(4, 4), {1, 1}), 0, 2}, {Position(Board(4, 4), {1, 3}), 1}});
  seeds.push_back(by_cost.bytes());
  seeds.push_back(encode_pons_book(Board(4, 4), solved_levels({Position(Board(4, 4)), 2})).bytes);
  return seeds;
}

Seeds journal_seeds() {
  const BookJob job{{Position(Board(5, 4), {2}), 3}, {2, 3}};
  const std::string records =
      encode_record(encode_results({{1, Bounds::at_least(0)}, {1, Bounds::exactly(2)}})) +
      encode_record("");
  return {encode_job_header({job, {{{0, 4}, {0, 90}}}}) + records};
}

Seeds checkpoint_seeds() {
  const checkpoint::Test root{"a", 1};
  const checkpoint::Snapshot snapshot{"job",
                                      1500,
                                      900,
                                      {{{"b", 0}, true, 400}},
                                      {{root, {}, 900, 7, 6}, {{"c", 0}, root, 500, 3, 3}}};
  return {snapshot.encode()};
}

Seeds proof_seeds() {
  Seeds seeds;
  for (const Board board :
       {Board(4, 4), Board(7, 6), Board(10, 6), Board(5, 4, 3), Board(7, 6, 5)}) {
    Solver solver({.board = board});
    Sampler sampler(board, {board.cells() - 14, board.cells() - 4}, 1);
    for (int count = 0; count < 8; ++count) {
      const Moves moves = sampler.next().value();
      if (count < 3 && board.has_usual_lines())
        seeds.push_back(encode_proof(proof::version1::prove(solver, moves)));
      std::string& seed = seeds.emplace_back();
      prove(solver, Position(board, moves), moves, {.weak = count % 4 == 0},
            [&](std::string_view bytes) { seed += bytes; });
    }
  }
  return seeds;
}

Seeds amazons_seeds() {
  const std::string type = R"(t{"type":"cosc322.game-action.)";
  return {" 1. d1-d7/g7 g10-g8/d8\nstart\n",
          " 4 . B B .\n3 B x . B\n2 W . . W\n1 . W W .\na b c d\nWhite to move\n",
          " (;GM[18]SZ[10]AE[dj]AB[di]AA[aa:bb]PL[B];B[diddgd](;W[gagcfc]))",
          " .X#|..O\n#X.\n###\n.O.\n\nW./.B:black win\n",
          "g1 boardsize 5\ntime_settings 9 1 2\ntime_left w 1 0\n",
          "gplay w b1-b2-b3\ngenmove b\nundo\nshowboard\n",
          "b2\n-1 -1 -1 -1 -1 -1\n2 0 2 3 2 4\n2 7 3 6 3 5\n",
          type + R"(start","game-state":[0,1]})",
          type + R"(move","queen-position-current":[10,4],"queen-position-next":[9,4],)" +
              R"("arrow-position":[8,4]})"};
}

void write(const std::filesystem::path& folder, const Seeds& seeds) {
  std::filesystem::create_directories(folder);
  for (std::size_t seed = 0; seed < seeds.size(); ++seed)
    std::ofstream(folder / fmt::format("seed-{}", seed), std::ios::binary) << seeds[seed];
}

}  // namespace
}  // namespace fourfold::core

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::filesystem::path folder = argv[1];
  fourfold::core::write(folder / "positions", fourfold::core::position_seeds());
  fourfold::core::write(folder / "books", fourfold::core::book_seeds());
  fourfold::core::write(folder / "journals", fourfold::core::journal_seeds());
  fourfold::core::write(folder / "amazons", fourfold::core::amazons_seeds());
  fourfold::core::write(folder / "proofs", fourfold::core::proof_seeds());
  fourfold::core::write(folder / "checkpoints", fourfold::core::checkpoint_seeds());
  return 0;
}
