#pragma once

// Sets of squares for several positions at once. Like all of this folder, it is compiled for each
// instruction set.

namespace fourfold::core::FOURFOLD_ISA::amazons_kernel {

using namespace amazons;

constexpr int kRow = kLargestSize;
constexpr int kHalfSquares = kSquares / 2;
constexpr std::uint64_t kHalf = (std::uint64_t{1} << kHalfSquares) - 1;
constexpr std::uint64_t kNotWestEdge = kHalf & ~static_cast<std::uint64_t>(kWestEdge);
constexpr std::uint64_t kNotEastEdge = kHalf & ~static_cast<std::uint64_t>(kEastEdge);

/// The five northern rows and the five southern ones, so that no row lies across two words.
struct Plane {
  U64s north;
  U64s south;
};

template <class Set>
FOURFOLD_INLINE Plane plane_of(const std::array<Set, kLanes>& sets) {
  Plane plane{};
  if constexpr (sizeof(Set) == sizeof(std::uint64_t)) {
    std::memcpy(&plane.north, sets.data(), sizeof sets);
  } else {
    for (int lane = 0; lane < kLanes; ++lane) {
      plane.north[lane] = static_cast<std::uint64_t>(sets[lane]) & kHalf;
      plane.south[lane] = static_cast<std::uint64_t>(sets[lane] >> kHalfSquares);
    }
  }
  return plane;
}

/// A machine word stands for squares of the north only, here and above.
FOURFOLD_INLINE Plane in_every_lane(std::uint64_t north) { return {U64s{} + north, U64s{}}; }
FOURFOLD_INLINE Plane in_every_lane(Squares squares) {
  return {U64s{} + (static_cast<std::uint64_t>(squares) & kHalf),
          U64s{} + static_cast<std::uint64_t>(squares >> kHalfSquares)};
}

FOURFOLD_INLINE Squares squares_in(const Plane& plane, int lane) {
  return Squares{plane.south[lane]} << kHalfSquares | plane.north[lane];
}

FOURFOLD_INLINE Plane operator&(const Plane& a, const Plane& b) {
  return {a.north & b.north, a.south & b.south};
}
FOURFOLD_INLINE Plane operator|(const Plane& a, const Plane& b) {
  return {a.north | b.north, a.south | b.south};
}
/// Set difference.
FOURFOLD_INLINE Plane operator-(const Plane& a, const Plane& b) {
  return {a.north & ~b.north, a.south & ~b.south};
}
FOURFOLD_INLINE Plane within(const Plane& a, std::uint64_t mask) {
  return {a.north & mask, a.south & mask};
}

FOURFOLD_INLINE Ints size_of(const Plane& a) { return popcount(a.north) + popcount(a.south); }
FOURFOLD_INLINE bool in_any_lane(const Plane& a) {
  return lane_bits((a.north | a.south) != 0) != 0;
}

FOURFOLD_INLINE Plane first_square_of(const Plane& a) {
  return {a.north & -a.north, a.south & -a.south & U64s(a.north == 0)};
}

FOURFOLD_INLINE Plane eastward(const Plane& a) {
  return within({a.north << 1, a.south << 1}, kNotWestEdge);
}
FOURFOLD_INLINE Plane westward(const Plane& a) {
  return within({a.north >> 1, a.south >> 1}, kNotEastEdge);
}
// These two, and so `around`, leave stray bits above the board, which any `&` with a plane clears.
FOURFOLD_INLINE Plane southward(const Plane& a) {
  return {a.north << kRow, a.south << kRow | a.north >> (kHalfSquares - kRow)};
}
FOURFOLD_INLINE Plane northward(const Plane& a) {
  return {a.north >> kRow | a.south << (kHalfSquares - kRow), a.south >> kRow};
}

FOURFOLD_INLINE Plane around(const Plane& a) {
  const Plane wide = a | eastward(a) | westward(a);
  return wide | southward(wide) | northward(wide);
}

/// The squares with two or more neighbours in the set.
FOURFOLD_INLINE Plane beside_two_of(const Plane& a) {
  const Plane east = eastward(a);
  const Plane west = westward(a);
  const Plane beside = east | west;
  const Plane one_in_row = a | beside;
  const Plane two_in_row = (east & west) | (a & beside);
  const Plane above = southward(one_in_row);
  const Plane below = northward(one_in_row);
  return (east & west) | southward(two_in_row) | northward(two_in_row) | (above & below) |
         (beside & (above | below));
}

template <int kStep>
FOURFOLD_INLINE U64s shifted(U64s bits) {
  if constexpr (kStep > 0) {
    return bits << kStep;
  } else {
    return bits >> -kStep;
  }
}

/// The squares and those that they slide on to within a half, which is at most four steps.
template <int kStep>
FOURFOLD_INLINE U64s slide(U64s from, U64s open) {
  from |= open & shifted<kStep>(from);
  from |= open & shifted<kStep>(from);
  return from | (open & shifted<kStep>(open) & shifted<2 * kStep>(from));
}

/// A slide that changes row goes through one half, and then the other.
template <int kStep>
FOURFOLD_INLINE Plane slide_across(const Plane& from, const Plane& open) {
  if constexpr (kStep > 0) {
    const U64s north = slide<kStep>(from.north, open.north);
    const U64s arriving = open.south & north >> (kHalfSquares - kStep);
    return {north, slide<kStep>(from.south | arriving, open.south)};
  } else {
    const U64s south = slide<kStep>(from.south, open.south);
    const U64s arriving = open.north & south << (kHalfSquares + kStep);
    return {slide<kStep>(from.north | arriving, open.north), south};
  }
}

/// To the east, an addition's carry does the sliding.
FOURFOLD_INLINE U64s slide_along_rows(U64s from, U64s empty) {
  const U64s eastern = empty & kNotWestEdge;
  const U64s first_step = from << 1 & eastern;
  const U64s east = ((eastern + first_step) ^ eastern) & eastern;

  const U64s open = empty & kNotEastEdge;
  const U64s open_two = open & open >> 1;
  U64s west = slide<-1>(from, open);
  west |= open & (open_two & open_two >> 2) >> 1 & west >> 5;
  return east | first_step | west;
}

/// The squares, and the empty ones that are a queen's move from any of them.
FOURFOLD_INLINE Plane queen_spread(const Plane& from, const Plane& empty) {
  const Plane eastern = within(empty, kNotWestEdge);
  const Plane western = within(empty, kNotEastEdge);
  return Plane{slide_along_rows(from.north, empty.north),
               slide_along_rows(from.south, empty.south)} |
         slide_across<kRow>(from, empty) | slide_across<-kRow>(from, empty) |
         slide_across<kRow + 1>(from, eastern) | slide_across<-kRow + 1>(from, eastern) |
         slide_across<kRow - 1>(from, western) | slide_across<-kRow - 1>(from, western);
}

}  // namespace fourfold::core::FOURFOLD_ISA::amazons_kernel
