#include "game/search/watcher.hpp"

#include <map>

#include "game/connect4/sampler.hpp"
#include "game/search/solver.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

/// Remembers every result, insists on the last undecided move, and often asks for a fresh start.
class Meddler final : public Watcher {
 public:
  std::map<Bits, Bounds> results;
  int visits = 0;

 private:
  [[nodiscard]] std::uint64_t costly_nodes() const override { return 16; }
  [[nodiscard]] Recalled recall(int /*thread*/, const Position& /*position*/) const override {
    return {};
  }
  void begin(int /*thread*/, Bounds /*known*/) override {}
  void leave(int /*thread*/) noexcept override {}
  bool visit(int /*thread*/, std::span<const Step> /*path*/, std::uint64_t /*nodes*/) override {
    return ++visits % 8 == 0;
  }
  void decide(const Position& position, int /*target*/, Bounds bounds,
              std::uint64_t /*nodes*/) override {
    results[position.key()] &= bounds;
  }
  bool advise(int /*thread*/, const Position& /*position*/, int /*target*/, bool should_succeed,
              std::span<Move> moves) override {
    Move* last = &moves.front();
    for (Move& move : moves) {
      move.known = results[move.position.key()];
      if (!move.known.decides(move.target)) last = &move;
    }
    last->is_advised = last->is_begun = true;
    return should_succeed;
  }
};

TEST_CASE("a watcher hears only true results, and its advice changes no score", "[search]") {
  for (const Board board : {Board(6, 5), Board(5, 6)}) {
    Meddler meddler;
    Solver watched({.board = board});
    watched.set_watcher(meddler);
    Solver plain({.board = board});
    Sampler sampler(board, {6, 10}, 1);
    for (int count = 0; count < 10; ++count) {
      const Position position(board, sampler.next().value());
      REQUIRE(watched.score(position) == plain.score(position));
    }
    CHECK(meddler.visits > 8);
    for (const auto& [key, bounds] : meddler.results) {
      if (bounds != Bounds{}) REQUIRE(bounds.contains(plain.score(Position::from_key(board, key))));
    }
  }
}

}  // namespace
}  // namespace fourfold::core
