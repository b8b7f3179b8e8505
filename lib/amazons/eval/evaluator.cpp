#include "amazons/eval/evaluator.hpp"

namespace fourfold::core::amazons {
namespace {

/// The squares of a straight slide, without the first.
Squares slide_of(Square from, Square to) {
  const auto sign = [](int number) { return std::clamp(number, -1, 1); };
  const int step =
      sign(row_of(to) - row_of(from)) * kLargestSize + sign(column_of(to) - column_of(from));
  Squares squares = 0;
  for (int square = to; square != from; square -= step) squares |= only(square);
  return squares;
}

}  // namespace

const Networks& trained_networks() {
  static constexpr Networks kNetworks{
      {{{
#include "amazons/eval/network.inc"
      }}},
#include "amazons/eval/solver_networks.inc"
  };
  return kNetworks;
}

void Killers::add(Move move) {
  latest[added++ % latest.size()] = {
      move, (slide_of(move.from, move.to) | slide_of(move.to, move.arrow)) & ~only(move.from)};
}

Evaluator::Evaluator(const Networks& networks, [[maybe_unused]] InstructionSet set)
    : networks_(&networks) {
#ifdef __x86_64__
  if (set == InstructionSet::kAvx512) kernel_ = kAvx512;
  if (set == InstructionSet::kAvx2) kernel_ = kAvx2;
#endif
}

}  // namespace fourfold::core::amazons
