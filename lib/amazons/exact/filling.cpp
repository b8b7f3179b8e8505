#include "amazons/exact/filling.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace fourfold::core::amazons {
namespace {

constexpr std::size_t kBytesPerEntry = 96;

struct RegionHash {
  std::size_t operator()(const std::pair<Squares, Squares>& region) const noexcept {
    return mix_in(mix_in(0, region.first), region.second);
  }
};

/// Lower for shapes that are easier to fill: few squares at a dead end, and a short border.
int raggedness(const Region& region) {
  const Squares open = region.empty | region.queens;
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
  Filler(Allowance& allowance, std::size_t memory)
      : allowance_(allowance), most_entries_(memory / kBytesPerEntry) {}

  /// Each success lowers the waste that is allowed, and the first failure proves the last success.
  Filling run(const Region& region) {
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
    Region rest;
    int waste;
    int raggedness;
  };

  bool can_fill(const Region& region, int waste) {
    if (region.empty == 0) return true;
    const std::pair key{region.queens, region.empty};
    const auto known = too_little_waste_.find(key);
    if (known != too_little_waste_.end() && known->second >= waste) return false;
    const std::vector<Region> parts = regions_of(region.queens, region.empty);
    if (!has_room_in_each(parts, waste)) return false;

    for (const Option& option : options_in(region, parts.front(), waste)) {
      line_.push_back(option.move);
      if (can_fill(option.rest, waste - option.waste)) return true;
      line_.pop_back();
    }
    if (too_little_waste_.size() >= most_entries_) too_little_waste_.clear();
    too_little_waste_[key] = waste;
    return false;
  }

  /// A part that cannot be filled by itself is found out at once, and not again for every way of
  /// filling the others.
  bool has_room_in_each(const std::vector<Region>& parts, int waste) {
    if (parts.size() < 2 || !may_give_up_) return true;
    const std::size_t length = line_.size();
    return std::all_of(parts.begin(), parts.end(), [&](const Region& part) {
      const bool fits = can_fill(part, waste);
      line_.resize(length);
      return fits;
    });
  }

  /// Only one part is played in, since the order of moves in different parts is all the same.
  std::vector<Option> options_in(const Region& region, const Region& part, int most_waste) {
    const int squares = count(region.empty);
    std::vector<Option> options;
    std::uint64_t nodes = 0;
    for (const Square from : each(part.queens)) {
      for (const Square to : each(queen_reach(from, region.empty))) {
        const Squares queens = region.queens ^ only(from) ^ only(to);
        const Squares vacated = region.empty ^ only(from) ^ only(to);
        for (const Square arrow : each(queen_reach(to, vacated))) {
          ++nodes;
          const Region rest{queens, flood(queens, vacated ^ only(arrow)) ^ queens};
          const int waste = squares - 1 - count(rest.empty);
          if (waste <= most_waste)
            options.push_back({{from, to, arrow}, rest, waste, raggedness(rest)});
        }
      }
    }
    allowance_.beat();
    if (!allowance_.spend(nodes) && may_give_up_) throw Allowance::Spent{};
    std::stable_sort(options.begin(), options.end(), [](const Option& a, const Option& b) {
      return std::pair(a.waste, a.raggedness) < std::pair(b.waste, b.raggedness);
    });
    return options;
  }

  Allowance& allowance_;
  std::size_t most_entries_;
  bool may_give_up_ = false;
  std::vector<Move> line_;
  std::unordered_map<std::pair<Squares, Squares>, int, RegionHash> too_little_waste_;
};

}  // namespace

std::vector<Region> regions_of(Squares queens, Squares empty) {
  std::vector<Region> regions;
  while (queens != 0) {
    const Squares joined = flood(only(first_of(queens)), queens | empty);
    if ((joined & empty) != 0) regions.push_back({joined & queens, joined & empty});
    queens &= ~joined;
  }
  return regions;
}

Filling fill(const Region& region, Allowance& allowance, std::size_t memory) {
  return Filler(allowance, memory).run(region);
}

}  // namespace fourfold::core::amazons
