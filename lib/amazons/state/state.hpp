#pragma once

#include <string>
#include <string_view>

#include "amazons/state/bitboards.hpp"
#include "plumbing/base/progress.hpp"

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

/// Throws InputError unless each side of the board is from `least` to the largest.
Size checked_size(Size size, int least = kSmallestSize);

enum Colour : std::uint8_t { kWhite = 0, kBlack = 1 };

constexpr Colour opponent_of(Colour colour) { return colour == kWhite ? kBlack : kWhite; }
constexpr std::string_view name_of(Colour colour) { return colour == kWhite ? "White" : "Black"; }

/// Each move leaves one arrow, so they tell whose turn it is.
constexpr Colour mover_given(Squares arrows, Colour first) {
  return count(arrows) % 2 == 0 ? first : opponent_of(first);
}

/// A position of a game: a board with its size and its colours.
class State {
 public:
  /// The start of a game. Throws InputError for a size that is not supported.
  explicit State(Size size = {}, Colour first = kWhite);
  /// The three sets must lie apart and on the board. Throws InputError unless each side has one
  /// to four queens.
  State(Size size, Squares white, Squares black, Squares arrows, Colour mover);

  [[nodiscard]] const Bitboards<>& board() const { return board_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Colour mover() const { return mover_; }
  [[nodiscard]] Squares empty() const { return board_.empty; }
  [[nodiscard]] Squares arrows() const {
    return size_.squares() ^ board_.empty ^ board_.mover ^ board_.waiter;
  }
  [[nodiscard]] Squares queens(Colour colour) const {
    return colour == mover_ ? board_.mover : board_.waiter;
  }

  /// Whether the mover has lost. A queen that can move can also shoot, back to where it came from.
  [[nodiscard]] bool is_over() const { return (around(board_.mover) & empty()) == 0; }
  [[nodiscard]] std::vector<Move> legal_moves() const;
  /// What is wrong with a move; empty if it is legal.
  [[nodiscard]] std::string_view objection_to(Move move) const;

  /// The move must be legal.
  [[nodiscard]] State after(Move move) const {
    return {board_.after(move), size_, opponent_of(mover_)};
  }
  [[nodiscard]] State with_mover(Colour colour) const {
    return {{queens(colour), queens(opponent_of(colour)), empty()}, size_, colour};
  }

  bool operator==(const State&) const = default;

 private:
  State(const Bitboards<>& board, Size size, Colour mover)
      : board_(board), size_(size), mover_(mover) {}

  Bitboards<> board_;
  Size size_;
  Colour mover_;
};

/// The number of different sequences of exactly `depth` moves.
std::uint64_t perft(const State& state, int depth, int threads = 1,
                    const Observer& observer = ignore_progress);

}  // namespace fourfold::core::amazons
