#include "checking/verify/step_finder.hpp"

#include "game/search/kernel/prelude.hpp"

#include "plumbing/system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "game/search/kernel/delay_finder.hpp"

namespace fourfold::core::proof {
namespace {

template <class Shape>
std::optional<std::vector<Pair>> plan_on(const Position& position, int score) {
  using namespace portable;
  using Word = typename Shape::Word;
  const Shape shape(position.board());
  const auto node = node_of(shape, position);
  DelayFinder finder(shape, node, score);
  if (!finder.find()) return std::nullopt;

  // A bitboard has a spare bit on top of each column.
  const auto first = [&](Word cells) {
    return first_cell(cells) - first_cell(cells) / (shape.height() + 1);
  };
  std::vector<Pair> plan;
  for (Word claims = finder.claims; !is_empty(claims); claims = without_lowest(claims))
    plan.push_back({first(claims) - 1, first(claims)});
  for (const Word pair : std::span(finder.pairs).first(finder.pair_count))
    plan.push_back({first(pair), first(without_lowest(pair))});
  return plan;
}

}  // namespace

std::optional<std::vector<Pair>> find_delay_plan(const Position& position, int score) {
  return with_fixed(position.board(), [&]<class Fixed>(Fixed) {
    return plan_on<portable::Geometry<Fixed>>(position, score);
  });
}

}  // namespace fourfold::core::proof
