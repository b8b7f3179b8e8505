#pragma once

// The product only reads proofs of version 1. Tests and fuzzers need some to read.

#include "checking/proof/check_file.hpp"
#include "checking/proof/format.hpp"
#include "checking/proof/version1.hpp"
#include "game/search/solver.hpp"
#include "plumbing/base/compression.hpp"

namespace fourfold::core::proof::version1 {

/// A column in each byte.
using Strategy = std::string;

struct Proof {
  int width = 0;
  int height = 0;
  Moves moves;
  int score = 0;
  Strategy of_mover;
  Strategy of_waiter;
};

/// Asks `choose` for the side's columns. Throws Refutation.
inline void play_strategy(const Proof& proof, Side side,
                          const std::function<int(const Moves& game)>& choose) {
  const Claim claim{{proof.width, proof.height}, stones_of_game(proof.moves), proof.score};
  with_grid(claim.variant, [&]<class Set>(const Grid<Set>& grid) {
    Version1Checker<Set>(grid, claim, side, [&](Moves cells) {
      for (int& cell : cells) cell /= proof.height;
      return choose(cells);
    }).run();
  });
}

inline Proof prove(Solver& solver, const Moves& moves) {
  const Board board = solver.options().board;
  Proof proof{board.width(), board.height(), moves, solver.score(Position(board, moves))};
  for (const Side side : {Side::kMover, Side::kWaiter}) {
    Strategy& strategy = side == Side::kMover ? proof.of_mover : proof.of_waiter;
    play_strategy(proof, side, [&](const Moves& game) {
      const Position position(board, game);
      const int score = solver.score(position);
      for (const int column : position.legal_moves()) {
        if (-solver.score(position.after(column)) != score) continue;
        strategy += static_cast<char>(column);
        return column;
      }
      return -1;
    });
  }
  return proof;
}

inline std::string encode_proof(const Proof& proof) {
  ByteWriter out;
  Signature{kSignature.name, 1}.write(out);
  out.put(proof.width, 1);
  out.put(proof.height, 1);
  out.put(proof.moves.size(), 1);
  for (const int column : proof.moves) out.put(column, 1);
  out.put(proof.score, 1);
  for (const Strategy* strategy : {&proof.of_mover, &proof.of_waiter}) {
    const std::string frame = compress(*strategy, 1);
    out.put_varint(frame.size());
    out.put_bytes(frame);
  }
  out.seal();
  return out.bytes();
}

}  // namespace fourfold::core::proof::version1
