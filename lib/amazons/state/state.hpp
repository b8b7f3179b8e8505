#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "amazons/state/bitboard.hpp"

namespace fourfold::core::amazons {

/// Of a board with the usual start. One that is set up may be smaller.
constexpr int kSmallestSize = 4;
constexpr int kQueensPerSide = 4;  ///< At the start, and at most.

struct Size {
  int width;
  int height;

  constexpr Size(int side = kLargestSize) : Size(side, side) {}
  constexpr Size(int columns, int rows) : width(columns), height(rows) {}
  /// Reads `8`, or `5x6` with that `separator`. Throws InputError unless a game can start on it.
  static Size parse(std::string_view text, char separator = 'x');

  [[nodiscard]] bool is_square() const { return width == height; }
  /// As `parse` reads it, with one number for a square.
  [[nodiscard]] std::string text(char separator = 'x') const;
  [[nodiscard]] Squares squares() const { return rectangle(height, width); }
  bool operator==(const Size&) const = default;
};

enum Colour : std::uint8_t { kWhite = 0, kBlack = 1 };

constexpr Colour opponent_of(Colour colour) { return colour == kWhite ? kBlack : kWhite; }
constexpr std::string_view name_of(Colour colour) { return colour == kWhite ? "White" : "Black"; }

/// Each move leaves one arrow, so they tell whose turn it is.
constexpr Colour mover_given(Squares arrows, Colour first) {
  return count(arrows) % 2 == 0 ? first : opponent_of(first);
}

struct Move {
  Square from = 0;
  Square to = 0;
  Square arrow = 0;

  bool operator==(const Move&) const = default;
};

/// A position, with the side to move.
class State {
 public:
  /// The start of a game. Throws InputError for a size that is not supported.
  explicit State(Size size = {}, Colour first = kWhite);
  /// The three sets must lie apart and on the board. Throws InputError unless each side has one
  /// to four queens.
  State(Size size, Squares white, Squares black, Squares arrows, Colour mover);

  [[nodiscard]] Size size() const { return {width_, height_}; }
  [[nodiscard]] Colour mover() const { return mover_; }
  [[nodiscard]] Squares empty() const { return kAllSquares & ~occupancy_; }
  [[nodiscard]] Squares arrows() const {
    return occupancy_ & size().squares() & ~queens(kWhite) & ~queens(kBlack);
  }
  [[nodiscard]] Squares queens(Colour colour) const {
    Squares squares = 0;
    for (int queen = 0; queen < kQueensPerSide; ++queen)
      squares |= only(queens_[colour * kQueensPerSide + queen]);
    return squares;
  }

  /// Where the arrow can go once a queen has moved.
  [[nodiscard]] Squares targets(Square from, Square to) const {
    return queen_reach(to, empty() | only(from));
  }
  /// Whether the mover has lost. A queen that can move can also shoot, back to where it came from.
  [[nodiscard]] bool is_over() const { return (around(queens(mover_)) & empty()) == 0; }
  [[nodiscard]] std::vector<Move> legal_moves() const;
  /// What is wrong with a move; empty if it is legal.
  [[nodiscard]] std::string_view objection_to(Move move) const;

  /// The move must be legal.
  [[nodiscard]] State after(Move move) const {
    State next = *this;
    for (Square& queen : next.queens_) queen = queen == move.from ? move.to : queen;
    next.occupancy_ = (occupancy_ ^ only(move.from)) | only(move.to) | only(move.arrow);
    next.mover_ = opponent_of(mover_);
    return next;
  }
  [[nodiscard]] State with_mover(Colour colour) const {
    State same = *this;
    same.mover_ = colour;
    return same;
  }

  [[nodiscard]] std::uint64_t hash() const;
  /// It does not matter which of a side's queens is which.
  bool operator==(const State& other) const;

 private:
  Squares occupancy_;  // Queens, arrows, and what lies outside a smaller board.
  std::array<Square, 2 * kQueensPerSide>
      queens_{};  // White's first; a missing one repeats another.
  Colour mover_;
  std::uint8_t width_;
  std::uint8_t height_;
};

/// Throws InputError unless each side of the board is from `least` to the largest.
Size checked_size(Size size, int least = kSmallestSize);

/// Spreads sets of squares over 64 bits, for tables.
constexpr std::uint64_t mix_in(std::uint64_t hash, Squares squares) {
  for (const Squares half : {squares, squares >> 64}) {
    hash = (hash ^ static_cast<std::uint64_t>(half)) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace fourfold::core::amazons
