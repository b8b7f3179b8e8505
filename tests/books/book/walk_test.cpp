#include "books/book/walk.hpp"

#include <set>

#include "game/search/quiet_game.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

std::vector<HuffmanKey> keys_in(const KeyList& list) {
  std::vector<HuffmanKey> keys;
  for (std::size_t index = 0; index < list.size(); ++index) keys.push_back(list[index]);
  return keys;
}

/// The plain way: every move of every position of the ply before.
std::vector<HuffmanKey> keys_by_playing(const std::vector<Root>& roots, int ply) {
  std::set<HuffmanKey> all;
  for (const Root& root : roots) {
    if (ply < root.position.stones() || ply > root.ply) continue;
    std::set<Bits> reached{root.position.key()};
    for (int stones = root.position.stones(); stones < ply; ++stones) {
      for (const Bits key : std::exchange(reached, {})) {
        const Position position = Position::from_key(root.position.board(), key);
        for (const int column : position.legal_moves())
          reached.insert(position.after(column).key());
      }
    }
    for (const Bits key : reached)
      all.insert(folded_huffman_key(Position::from_key(root.position.board(), key)));
  }
  return {all.begin(), all.end()};
}

TEST_CASE("the walk finds the published numbers of positions", "[book]") {
  // OEIS A013582, and John Tromp's total for 4x4.
  std::vector<std::size_t> sizes;
  for (const Level& level : walk({Position(), 8}, {.threads = 3})) sizes.push_back(level.size());
  CHECK(sizes == std::vector<std::size_t>{1, 4, 25, 121, 568, 2144, 8231, 27473, 92244});
  std::size_t total = 0;
  for (const Level& level : walk({Position(Board(4, 4)), 16}, {}, Mirrors::kApart))
    total += level.size();
  CHECK(total == 161029);
}

TEST_CASE("the walk finds what playing every move does, from any roots", "[book]") {
  for (const auto& [board, stones, depth] : {std::tuple{Board(5, 4), 3, 5},
                                             {Board(4, 15), 30, 6},
                                             {Board(7, 6), 20, 4},
                                             {Board(10, 6), 50, 5},
                                             {Board(16, 7), 100, 4}}) {
    const Position first(board, quiet_game(board, stones, 1));
    const std::vector<Root> roots{
        {first, stones + depth - 1},
        {first.after(first.legal_moves().back()).mirrored(), stones + depth},
        {Position(board, quiet_game(board, stones - 1, 2)), stones + 1}};
    for (const Level& level : walk({roots, false}, {.threads = 2})) {
      INFO(board.name() << " at ply " << level.ply());
      CHECK((keys_in(level.keys()) == keys_by_playing(roots, level.ply())));
    }
  }
}

TEST_CASE("a ply's shares are about equal, and together the whole", "[book]") {
  const PlyKeys keys({played("12"), 10}, 10);
  REQUIRE(keys.segments(keys.everything()).size() > 4);
  const KeyList whole = keys.list(keys.everything());
  const auto size = static_cast<double>(whole.size());
  CHECK(std::abs(keys.estimated_size() / size - 1) < 0.15);
  const PlyKeys mirrored({played("76"), 10}, 10);
  constexpr int kShares = 7;
  KeyList joined(keys.key_bits());
  for (int share = 0; share < kShares; ++share) {
    const KeyRange range{keys.cut(share, kShares), mirrored.cut(share + 1, kShares)};
    const KeyList part = keys.list(range);
    CHECK(std::abs(static_cast<double>(part.size()) * kShares / size - 1) < 0.4);
    CHECK((keys_in(keys.list(range, 2)) == std::vector{part[0], part[1]}));
    joined.add(part);
  }
  CHECK((keys_in(joined) == keys_in(whole)));
}

TEST_CASE("a walk that cannot fit is refused early, with its size", "[book]") {
  CHECK_MENTIONS(complaint<MemoryError>([] {
                   walk({Position(), 16}, {.memory = kGiB});
                 }),
                 "GiB of memory");
}

}  // namespace
}  // namespace fourfold::core
