#pragma once

// The product only reads proofs of version 1. Tests and fuzzers need some to read.

#include "checking/proof/version1/checker.hpp"
#include "game/search/solver.hpp"
#include "plumbing/base/compression.hpp"

namespace fourfold::core::proof::version1 {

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
  kSignature.write(out);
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
