#include "amazons/exact/scout.hpp"

#include <cmath>

namespace fourfold::core::amazons {
namespace {

/// A failure costs somewhat more than a success would have.
constexpr float kWeightOfRisk = 1.3F;
/// Of an opponent's moves, this many of the most dangerous are all looked at.
constexpr std::size_t kDangerousMoves = 8;
constexpr float kHighestCost = 60;

Scout::Kernel scout_for([[maybe_unused]] InstructionSet set) {
#ifdef __x86_64__
  if (set == InstructionSet::kAvx512) return avx512_scout();
  if (set == InstructionSet::kAvx2) return avx2_scout();
#endif
  return portable_scout();
}

/// The squares of a straight slide, without the first.
Squares slide_of(Square from, Square to) {
  const auto sign = [](int number) { return std::clamp(number, -1, 1); };
  const int step =
      sign(row_of(to) - row_of(from)) * kLargestSize + sign(column_of(to) - column_of(from));
  Squares squares = 0;
  for (int square = to; square != from; square -= step) squares |= only(square);
  return squares;
}

template <class Set>
void add_moves(const Test<Set>& test, std::vector<Candidate>& moves) {
  for (const Square from : each(test.mover)) {
    for (const Square to : each(queen_reach(from, test.empty))) {
      for (const Square arrow : each(test.targets(from, to))) moves.push_back({{from, to, arrow}});
    }
  }
}

}  // namespace

float Prospect::rank() const {
  // Close to minus the logarithm of the chance, and quicker.
  return cost + kWeightOfRisk * (std::sqrt(odds * odds + 2) - odds) / 2;
}

const ProspectNetworks& trained_networks() {
  static constexpr ProspectNetworks kNetworks{
#include "amazons/exact/networks.inc"
  };
  return kNetworks;
}

void Killers::add(Move move) {
  latest[added++ % latest.size()] = {
      move, (slide_of(move.from, move.to) | slide_of(move.to, move.arrow)) & ~only(move.from)};
}

Scout::Scout(const ProspectNetworks& networks, InstructionSet set)
    : networks_(&networks), kernel_(scout_for(set)) {}

void Scout::list(const Test<>& test, std::vector<Candidate>& moves) {
  moves.clear();
  const auto narrow = narrowed(test);
  return narrow ? add_moves(*narrow, moves) : add_moves(test, moves);
}

void Scout::rank(const Test<>& test, std::span<Candidate> moves) {
  nodes_ += moves.size();
  kernel_.foresee(*networks_, test, moves);
  for (Candidate& candidate : moves) candidate.rank = candidate.prospect.rank();
  std::sort(moves.begin(), moves.end());
}

/// The waiter must answer every move. It is as safe as against the most dangerous, and pays for
/// them all. The more harmless a move looks, the more of its like it stands for.
Prospect Scout::look_ahead(const Test<>& test) {
  if (wins_at_once(test, killers_)) return {-kCertain, 0};
  list(test, moves_);
  rank(test, moves_);
  std::sort(moves_.begin(), moves_.end(), [](const Candidate& a, const Candidate& b) {
    return a.prospect.odds > b.prospect.odds;
  });
  float odds = kCertain;
  float nodes = 1;
  for (std::size_t first = 0, alike = 0; first < moves_.size(); first += alike) {
    alike = std::min(moves_.size() - first, first < kDangerousMoves ? 1 : 1 + first / 3);
    const Prospect answer = movers_prospect(test.after(moves_[first + alike / 2].move));
    odds = std::min(odds, answer.odds);
    nodes += static_cast<float>(alike) * std::exp(answer.cost);
  }
  return {odds, std::log(nodes)};
}

Prospect Scout::movers_prospect(const Test<>& test) {
  if (wins_at_once(test, killers_)) return {kCertain, 0};
  list(test, replies_);
  if (replies_.empty()) return {-kCertain, 0};
  rank(test, replies_);
  float odds = -kCertain;
  for (const Candidate& reply : replies_) odds = std::max(odds, reply.prospect.odds);
  const Prospect best = replies_[0].prospect;
  const float tries = 1 + chance_of(-best.odds);
  return {odds, std::log(static_cast<float>(replies_.size()) +
                         tries * std::exp(std::min(best.cost, kHighestCost)))};
}

}  // namespace fourfold::core::amazons
