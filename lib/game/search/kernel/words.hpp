#pragma once

// Sets of cells in three shapes, with the same operations on each, so that a rule is written once:
//
//   Word          one board: std::uint64_t, or Wide<std::uint64_t> where that is too small
//   Lanes<Word>   kLanes boards side by side, one for each move
//   Lines<Word>   four boards side by side, one for each direction of a line
//
// The including file has defined, for its instruction set: kLanes; the vectors U64s, Ints, Shorts
// and Quad; lane_bits (a bit for each true lane), popcount, any, glance, widen and byte_products;
// and kMultipliesBytes.

#include "game/search/kernel/prelude.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// 128 bits in two halves, each a number or a vector.
template <class Half>
struct Wide {
  Half low;
  Half high;
};

template <class Word, class Vector>
using Vectorised = std::conditional_t<std::is_integral_v<Word>, Vector, Wide<Vector>>;
template <class Word>
using Lanes = Vectorised<Word, U64s>;
template <class Word>
using Lines = Vectorised<Word, Quad>;

template <class A, class B>
FOURFOLD_INLINE auto operator&(const Wide<A>& a, const Wide<B>& b) {
  return Wide<decltype(a.low & b.low)>{a.low & b.low, a.high & b.high};
}
template <class A, class B>
FOURFOLD_INLINE auto operator|(const Wide<A>& a, const Wide<B>& b) {
  return Wide<decltype(a.low | b.low)>{a.low | b.low, a.high | b.high};
}
template <class A, class B>
FOURFOLD_INLINE auto operator^(const Wide<A>& a, const Wide<B>& b) {
  return Wide<decltype(a.low ^ b.low)>{a.low ^ b.low, a.high ^ b.high};
}
template <class A>
FOURFOLD_INLINE Wide<A> operator~(const Wide<A>& a) {
  return {~a.low, ~a.high};
}
template <class A, class B>
FOURFOLD_INLINE Wide<A> operator+(const Wide<A>& a, const Wide<B>& b) {
  const A low = a.low + b.low;
  return {low, a.high + b.high + (((a.low & b.low) | ((a.low | b.low) & ~low)) >> 63)};
}
template <class A, class B>
FOURFOLD_INLINE Wide<A> operator-(const Wide<A>& a, const Wide<B>& b) {
  return ~(~a + b);
}
/// Shifts are by 1 to 63 bits.
template <class A, class Count>
FOURFOLD_INLINE Wide<A> operator<<(const Wide<A>& a, const Count& bits) {
  return {a.low << bits, a.high << bits | a.low >> (64 - bits)};
}
template <class A, class Count>
FOURFOLD_INLINE Wide<A> operator>>(const Wide<A>& a, const Count& bits) {
  return {a.low >> bits | a.high << (64 - bits), a.high >> bits};
}

/// Two steps at once. On the tallest boards that is more than one shift of a Wide can do.
template <class Cells, class Count>
FOURFOLD_INLINE Cells up_twice(const Cells& x, const Count& step) {
  return x << (step + step);
}
template <class A, class Count>
FOURFOLD_INLINE Wide<A> up_twice(const Wide<A>& x, const Count& step) {
  return x << step << step;
}
template <class Cells, class Count>
FOURFOLD_INLINE Cells down_twice(const Cells& x, const Count& step) {
  return x >> (step + step);
}
template <class A, class Count>
FOURFOLD_INLINE Wide<A> down_twice(const Wide<A>& x, const Count& step) {
  return x >> step >> step;
}

/// A bool for a Word; for Lanes, -1 or 0 in each.
template <class Cells>
FOURFOLD_INLINE auto is_empty(const Cells& x) {
  return x == 0;
}
template <class A>
FOURFOLD_INLINE auto is_empty(const Wide<A>& x) {
  return (x.low | x.high) == 0;
}

template <class Mask, class Cells>
FOURFOLD_INLINE Cells select(const Mask& mask, const Cells& yes, const Cells& no) {
  return mask ? yes : no;
}
template <class Mask, class A>
FOURFOLD_INLINE Wide<A> select(const Mask& mask, const Wide<A>& yes, const Wide<A>& no) {
  return {mask ? yes.low : no.low, mask ? yes.high : no.high};
}

template <class Cells>
FOURFOLD_INLINE Cells without_lowest(const Cells& x) {
  return x & (x - 1);
}
template <class A>
FOURFOLD_INLINE Wide<A> without_lowest(const Wide<A>& x) {
  return {without_lowest(x.low), x.low == 0 ? without_lowest(x.high) : x.high};
}
template <class Cells>
FOURFOLD_INLINE Cells lowest(const Cells& x) {
  return x ^ without_lowest(x);
}

FOURFOLD_INLINE Ints popcount(const Wide<U64s>& x) { return popcount(x.low) + popcount(x.high); }
FOURFOLD_INLINE bool any(const Wide<Quad>& x) { return any(x.low | x.high); }

/// The lanes of Lines.
constexpr int kUp = 0;
constexpr int kFalling = 1;
constexpr int kAcross = 2;
constexpr int kRising = 3;

/// One direction of a set of lines.
FOURFOLD_INLINE std::uint64_t lane(const Quad& x, int direction) { return x[direction]; }
FOURFOLD_INLINE Wide<std::uint64_t> lane(const Wide<Quad>& x, int direction) {
  return {x.low[direction], x.high[direction]};
}

/// The union of the four directions.
FOURFOLD_INLINE std::uint64_t merged(const Quad& x) { return x[0] | x[1] | x[2] | x[3]; }
FOURFOLD_INLINE Wide<std::uint64_t> merged(const Wide<Quad>& x) {
  return {merged(x.low), merged(x.high)};
}

/// Only the chosen directions of a set of lines.
FOURFOLD_INLINE Quad keep(const Quad& x, const Quad& chosen) { return x & chosen; }
FOURFOLD_INLINE Wide<Quad> keep(const Wide<Quad>& x, const Quad& chosen) {
  return {x.low & chosen, x.high & chosen};
}

/// The first direction that has any line.
FOURFOLD_INLINE Quad first_direction(const Quad& x) {
  const Quad none{};
  const Quad one_before{0, x[0], x[1], x[2]};
  const Quad near = x | one_before;
  return (one_before | Quad{0, 0, near[0], near[1]}) == 0 ? ~none : none;
}
FOURFOLD_INLINE Quad first_direction(const Wide<Quad>& x) {
  return first_direction(x.low | x.high);
}

/// One line of a set that is not empty.
template <class Set>
FOURFOLD_INLINE Set first_line(const Set& lines) {
  return keep(lowest(lines), first_direction(lines));
}

/// In one direction only.
template <class Set>
FOURFOLD_INLINE Set only(int direction, const Set& lines) {
  return keep(lines, Quad(Quad{0, 1, 2, 3} == static_cast<std::uint64_t>(direction)));
}

FOURFOLD_INLINE int count_cells(std::uint64_t x) { return std::popcount(x); }
FOURFOLD_INLINE int count_cells(const Wide<std::uint64_t>& x) {
  return std::popcount(x.low) + std::popcount(x.high);
}

FOURFOLD_INLINE int first_cell(std::uint64_t x) { return __builtin_ctzll(x); }
FOURFOLD_INLINE int first_cell(const Wide<std::uint64_t>& x) {
  return x.low != 0 ? first_cell(x.low) : 64 + first_cell(x.high);
}

/// As a built-in integer.
FOURFOLD_INLINE std::uint64_t to_integer(std::uint64_t x) { return x; }
FOURFOLD_INLINE Bits to_integer(const Wide<std::uint64_t>& x) { return Bits{x.high} << 64 | x.low; }

constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15;

FOURFOLD_INLINE std::uint64_t hash(std::uint64_t cells, std::uint64_t salt) {
  const std::uint64_t number = cells * kGolden + salt;
  return (number ^ number >> 32) * kGolden;
}
FOURFOLD_INLINE std::uint64_t hash(const Wide<std::uint64_t>& cells, std::uint64_t salt) {
  return hash(cells.low + cells.high * kGolden, salt);
}

template <class Word>
FOURFOLD_INLINE Word to_word(Bits bits) {
  if constexpr (std::is_integral_v<Word>) {
    return static_cast<Word>(bits);
  } else {
    return {static_cast<std::uint64_t>(bits), static_cast<std::uint64_t>(bits >> 64)};
  }
}

/// A value for each column, written kLanes at a time and read one at a time.
template <class Value, int Columns>
class ByColumn {
  using Vector = std::conditional_t<std::is_signed_v<Value>, Ints, U64s>;

 public:
  FOURFOLD_INLINE Value operator[](int column) const { return values_[column]; }
  FOURFOLD_INLINE void set(int column, Value value) { values_[column] = value; }
  [[nodiscard]] FOURFOLD_INLINE Vector load(int first) const {
    Vector lanes;
    std::memcpy(&lanes, &values_[first], sizeof lanes);
    return lanes;
  }
  FOURFOLD_INLINE void store(int first, Vector lanes) {
    std::memcpy(&values_[first], &lanes, sizeof lanes);
  }

 private:
  alignas(8 * kLanes) std::array<Value, Columns> values_;
};

template <int Columns>
class ByColumn<Wide<std::uint64_t>, Columns> {
 public:
  FOURFOLD_INLINE Wide<std::uint64_t> operator[](int column) const {
    return {low_[column], high_[column]};
  }
  FOURFOLD_INLINE void set(int column, Wide<std::uint64_t> value) {
    low_.set(column, value.low);
    high_.set(column, value.high);
  }
  [[nodiscard]] FOURFOLD_INLINE Wide<U64s> load(int first) const {
    return {low_.load(first), high_.load(first)};
  }
  FOURFOLD_INLINE void store(int first, const Wide<U64s>& lanes) {
    low_.store(first, lanes.low);
    high_.store(first, lanes.high);
  }

 private:
  ByColumn<std::uint64_t, Columns> low_;
  ByColumn<std::uint64_t, Columns> high_;
};

/// A set of columns; a range-for visits them from the left.
class Columns {
 public:
  Columns() = default;
  FOURFOLD_INLINE explicit Columns(unsigned bits) : bits_(bits) {}

  [[nodiscard]] FOURFOLD_INLINE bool empty() const { return bits_ == 0; }
  [[nodiscard]] FOURFOLD_INLINE bool several() const { return without_lowest(bits_) != 0; }
  [[nodiscard]] FOURFOLD_INLINE bool has(int column) const { return (bits_ >> column & 1) != 0; }
  [[nodiscard]] FOURFOLD_INLINE int size() const { return std::popcount(bits_); }
  [[nodiscard]] FOURFOLD_INLINE bool any_in_lanes(int first) const {
    return (bits_ >> first & ((1U << kLanes) - 1)) != 0;
  }
  FOURFOLD_INLINE Columns operator~() const { return Columns(~bits_); }
  FOURFOLD_INLINE Columns operator&(Columns other) const { return Columns(bits_ & other.bits_); }
  FOURFOLD_INLINE void add(int column) { bits_ |= 1U << column; }
  FOURFOLD_INLINE void add_if(int column, bool wanted) {
    bits_ |= static_cast<unsigned>(wanted) << column;
  }
  FOURFOLD_INLINE void add_lanes(int first, Ints mask) { bits_ |= lane_bits(mask) << first; }
  FOURFOLD_INLINE void remove(int column) { bits_ &= ~(1U << column); }

  [[nodiscard]] FOURFOLD_INLINE Columns begin() const { return *this; }
  [[nodiscard]] FOURFOLD_INLINE static Columns end() { return {}; }
  FOURFOLD_INLINE int operator*() const { return __builtin_ctz(bits_); }
  FOURFOLD_INLINE void operator++() { bits_ = without_lowest(bits_); }
  FOURFOLD_INLINE bool operator!=(Columns other) const { return bits_ != other.bits_; }

 private:
  unsigned bits_ = 0;
};

}  // namespace fourfold::core::FOURFOLD_ISA
