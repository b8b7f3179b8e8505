#include "amazons/exact/filling.hpp"

#include <utility>

#include "amazons/eval/areas.hpp"

namespace fourfold::core::amazons {
namespace {

/// The table keeps a territory as any other board. With no waiter there, the mover wins just if it
/// can make more moves than the waiter has to spare. So this asks whether it can make that many.
Bitboards<> asking_for(int moves, const Bitboards<>& territory) {
  return {territory.mover, 0, territory.empty, 1 - moves};
}

/// Lower for shapes that are easier to fill: few squares at a dead end, and a short border.
int raggedness(const Bitboards<>& region) {
  const Squares open = region.empty | region.mover;
  const Squares east = (open & ~kEastEdge) << 1;
  const Squares west = (open & ~kWestEdge) >> 1;
  Squares once = 0;
  Squares twice = 0;
  int links = 0;
  for (const Squares neighbours :
       {east, west, open << kLargestSize, open >> kLargestSize, east << kLargestSize,
        east >> kLargestSize, west << kLargestSize, west >> kLargestSize}) {
    twice |= once & neighbours;
    once |= neighbours;
    links += count(neighbours & region.empty);
  }
  return 6 * count(region.empty & ~twice) - links;
}

/// Depth-first search for a filling that leaves at most so many squares unused. A move uses one
/// square, and wastes those that it cuts off.
class Filler {
 public:
  Filler(OutcomeTable& table, Allowance& allowance) : table_(table), allowance_(allowance) {}

  /// Each success lowers the waste that is allowed, and the first failure proves the last success.
  Filling run(const Bitboards<>& region) {
    Filling best;
    const int squares = count(region.empty);
    try {
      for (int waste = squares; waste >= 0 && can_fill(region, waste);) {
        best.moves = std::exchange(line_, {});
        may_give_up_ = true;
        waste = squares - static_cast<int>(best.moves.size()) - 1;
      }
      best.is_longest = true;
    } catch (const Allowance::Spent&) {
      // The longest so far must do.
    }
    return best;
  }

 private:
  struct Option {
    Move move;
    Bitboards<> rest;
    int waste;
    int raggedness;
  };

  bool can_fill(const Bitboards<>& region, int waste) {
    if (region.empty == 0) return true;
    const Bitboards<> question = asking_for(count(region.empty) - waste, region);
    if (table_.find(question) == false) return false;
    const std::uint64_t nodes_before = allowance_.nodes();
    std::vector<Bitboards<>> parts;
    for_each_region(region, [&](const Bitboards<>& part) { parts.push_back(part); });
    if (!has_room_in_each(parts, waste)) return false;

    for (const Option& option : options_in(region, parts.front(), waste)) {
      line_.push_back(option.move);
      if (can_fill(option.rest, waste - option.waste)) return true;
      line_.pop_back();
    }
    table_.store(question, false, allowance_.nodes() - nodes_before);
    return false;
  }

  /// A part that cannot be filled by itself is found out at once, and not again for every way of
  /// filling the others.
  bool has_room_in_each(const std::vector<Bitboards<>>& parts, int waste) {
    if (parts.size() < 2 || !may_give_up_) return true;
    const std::size_t length = line_.size();
    return std::all_of(parts.begin(), parts.end(), [&](const Bitboards<>& part) {
      const bool fits = can_fill(part, waste);
      line_.resize(length);
      return fits;
    });
  }

  /// Only one part is played in, since the order of moves in different parts is all the same.
  std::vector<Option> options_in(const Bitboards<>& region, const Bitboards<>& part,
                                 int most_waste) {
    const int squares = count(region.empty);
    std::vector<Option> options;
    std::uint64_t nodes = 0;
    part.any_move([&](Move move) {
      ++nodes;
      const Bitboards<> next = region.after(move);
      const Bitboards<> rest{next.waiter, 0, range_of(next.waiter, next.empty)};
      const int waste = squares - 1 - count(rest.empty);
      if (waste <= most_waste) options.push_back({move, rest, waste, raggedness(rest)});
      return false;
    });
    if (!allowance_.spend(nodes) && may_give_up_) throw Allowance::Spent{};
    std::stable_sort(options.begin(), options.end(), [](const Option& a, const Option& b) {
      return std::pair(a.waste, a.raggedness) < std::pair(b.waste, b.raggedness);
    });
    return options;
  }

  OutcomeTable& table_;
  Allowance& allowance_;
  bool may_give_up_ = false;
  std::vector<Move> line_;
};

}  // namespace

Filling fill(const Bitboards<>& territory, OutcomeTable& table, Allowance& allowance) {
  return Filler(table, allowance).run(territory);
}

int moves_in(const Bitboards<>& territory, OutcomeTable& table, Allowance& allowance) {
  Squares left = territory.empty;
  for (const Square queen : each(territory.mover)) walk(queen, left);
  if (left == 0) return count(territory.empty);
  if (const SpareBounds known = table.bounds_of(territory); known.too_few + 1 == known.enough)
    return -known.too_few;
  const Filling filling = fill(territory, table, allowance);
  if (!filling.is_longest) throw Allowance::Spent{};
  const auto moves = static_cast<int>(filling.moves.size());
  constexpr std::uint64_t kWorthKeeping = 1024;
  table.store(asking_for(moves, territory), true, kWorthKeeping);
  table.store(asking_for(moves + 1, territory), false, kWorthKeeping);
  return moves;
}

}  // namespace fourfold::core::amazons
