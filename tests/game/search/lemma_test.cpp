#include "game/search/kernel/prelude.hpp"

#include "plumbing/system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "game/notation/boards.hpp"
#include "game/search/kernel/lemmas.hpp"
#include "game/search/quiet_game.hpp"
#include "game/search/solver.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

/// The root, filled up to the lemma's heights: with the stones that it names, and others at random.
Position coloured(const Position& root, const auto& lemma, Random& random) {
  using portable::to_integer;
  const Bits occupied = to_integer(lemma.occupied);
  const Bits named = to_integer(lemma.premises.own_stones);
  Bits first = root.first_player() | (lemma.goal.prover == 0 ? named : 0);
  const Bits free = occupied & ~root.occupied() & ~named;
  while (count_bits(first) < (count_bits(occupied) + 1) / 2)
    first |= free & Bits{1} << random.below(root.board().bits());
  return {root.board(), count_bits(occupied) % 2 == 0 ? first : first ^ occupied, occupied};
}

/// Tries each lemma that a search has left on positions that were never searched, and returns how
/// many of those met the premises.
template <class Shape>
int check_lemmas(Board board) {
  using namespace portable;
  using Word = typename Shape::Word;
  const Shape shape(board);
  const PremiseRules<Shape> rules(shape);
  Solver plain({.board = board, .shortcuts = Shortcuts::none()});
  Random random(1);
  int met = 0;
  for (int seed = 0; seed < 8; ++seed) {
    Solver solver({.board = board, .memory = 16 * kKiB});
    const Position root(board, quiet_game(board, board.cells() - 18, seed));
    solver.score(root);
    const Lemmas<Shape> lemmas(shape, solver.lemmas(), 0);
    const LemmaStore::View view = solver.lemmas().view(0);
    for (std::size_t place = 0; place < view.buckets() * LemmaBucket::kWays; ++place) {
      const auto lemma = lemmas.read(view[place / LemmaBucket::kWays], place % LemmaBucket::kWays);
      for (int attempt = 0; lemma && attempt < 30; ++attempt) {
        const Position other = reshuffled(coloured(root, *lemma, random), random);
        const Bits prover = other.first_player() ^ (lemma->goal.prover == 0 ? 0 : other.occupied());
        if (other.is_over() || board.has_line(other.mover()) ||
            !rules.hold(lemma->premises, to_word<Word>(prover), Word{}))
          continue;
        ++met;
        const int score = plain.score(other);
        if ((prover == other.mover() ? score : -score) < lemma->goal.score)
          FAIL(board.name() << " " << format_flat(other) << " does not give " << lemma->goal.score);
      }
    }
  }
  return met;
}

TEST_CASE("any position that meets a lemma's premises has its bound", "[search]") {
  using namespace portable;
  const auto met_on = [](Board board) {
    return with_fixed(board,
                      [&]<class Fixed>(Fixed) { return check_lemmas<Geometry<Fixed>>(board); });
  };
  for (const Board board : {Board(), Board(6, 4), Board(5, 5), Board(7, 5)})
    CHECK(met_on(board) > 500);
  for (const Board board :
       {Board(8, 7), Board(7, 8), Board(4, 15), Board(12, 4), Board(10, 6), Board(11, 5),
        Board(5, 5, 3), Board(7, 6, 5), Board(9, 7, 5), Board(8, 7, 6)})
    CHECK(met_on(board) > 100);
}

TEST_CASE("a packed lemma keeps each direction's lines and its key, on every size", "[search]") {
  using namespace portable;
  using Shape = Geometry<Fixed<64, 4>>;
  for (int width = 4; width <= 12; ++width) {
    for (int height = 4; width * (height + 1) <= 64; ++height) {
      const Board board(width, height);
      if (board == Board()) continue;
      const Shape shape(board);
      const auto node = node_of(shape, Position(board, {width - 1, width - 1, width - 2, 0}));
      for (const int direction : {kUp, kFalling, kAcross, kRising}) {
        const LemmaStore store(board, 16 * kKiB, 1);
        Lemmas<Shape> lemmas(shape, store, 0);
        const Premises<std::uint64_t> premises{portable::only(direction, shape.all_lines()),
                                               node.mover};
        lemmas.add(node, {0, 1}, premises);
        const auto lemma = lemmas.read(lemmas.bucket_of(node, 0), 0).value();
        INFO(board.name() << " " << direction);
        CHECK((!any(lemma.premises.blocked_lines ^ premises.blocked_lines) &&
               lemma.premises.own_stones == node.mover && lemma.occupied == node.occupied));
      }
    }
  }
}

template <class Shape>
void check_reading_during_a_write(Board board) {
  using namespace portable;
  using Word = typename Shape::Word;
  const Shape shape(board);
  const LemmaStore store(board, 16 * kKiB, 1);
  Lemmas<Shape> lemmas(shape, store, 0);
  const Node<Word> start{};
  const Goal written{1, 3};
  lemmas.add(start, written, Premises<Word>{});
  LemmaBucket& bucket = lemmas.bucket_of(start, written.prover);
  const auto finds = [&](Goal goal) {
    Lemma<Word> lemma{};
    SearchStats stats;
    return lemmas.find(bucket, (1U << LemmaBucket::kWays) - 1, start, goal, lemma, stats);
  };
  REQUIRE(finds(written));
  REQUIRE(bucket.begin_write());
  for (const int prover : {0, 1}) CHECK_FALSE(finds({prover, -board.cells()}));
}

TEST_CASE("a bucket that another thread is writing proves nothing", "[search]") {
  using namespace portable;
  for (const Board board : {Board(), Board(6, 5), Board(10, 6)})
    with_fixed(board,
               [&]<class Fixed>(Fixed) { check_reading_during_a_write<Geometry<Fixed>>(board); });
}

}  // namespace
}  // namespace fourfold::core
