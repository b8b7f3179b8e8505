#include "amazons/state/state.hpp"

#include <fmt/core.h>

#include "base/error.hpp"

namespace fourfold::amazons {
namespace {

Squares starting_queens(int size, Colour colour) {
  const int last = checked_size(size) - 1;
  const int inset = last / 3;
  const int edge = colour == kWhite ? last : 0;
  const int inner = colour == kWhite ? last - inset : inset;
  return only(square_at(edge, inset)) | only(square_at(edge, last - inset)) |
         only(square_at(inner, 0)) | only(square_at(inner, last));
}

}  // namespace

int checked_size(int size) {
  if (size >= kSmallestSize && size <= kLargestSize) return size;
  throw InputError(fmt::format("a board of size {} is not supported: sizes go from {} to {}", size,
                               kSmallestSize, kLargestSize));
}

State::State(int size, Colour first)
    : State(size, starting_queens(size, kWhite), starting_queens(size, kBlack), 0, first) {}

State::State(int size, Squares white, Squares black, Squares arrows, Colour mover)
    : occupancy_(white | black | arrows | ~rectangle(checked_size(size), size)),
      mover_(mover),
      size_(static_cast<std::uint8_t>(size)) {
  if (count(white) != kQueensPerSide || count(black) != kQueensPerSide) {
    throw InputError(fmt::format("each side needs four queens, but White has {} and Black {}",
                                 count(white), count(black)));
  }
  std::size_t next = 0;
  for (const Squares side : {white, black}) {
    for (const Square square : each(side)) queens_[next++] = square;
  }
}

std::vector<Move> State::legal_moves() const {
  std::vector<Move> moves;
  for (const Square from : each(queens(mover_))) {
    for (const Square to : each(queen_reach(from, empty()))) {
      for (const Square arrow : each(targets(from, to))) moves.push_back({from, to, arrow});
    }
  }
  return moves;
}

std::string_view State::objection_to(Move move) const {
  if (!has(queens(mover_), move.from)) {
    return mover_ == kWhite ? "White is to move, and has no queen there"
                            : "Black is to move, and has no queen there";
  }
  if (!has(queen_reach(move.from, empty()), move.to)) return "the queen has no clear line there";
  if (!has(targets(move.from, move.to), move.arrow)) return "the arrow has no clear line there";
  return "";
}

std::uint64_t State::hash() const {
  return mix_in(mix_in(mix_in(0, occupancy_), queens(mover_)), queens(opponent_of(mover_)));
}

bool State::operator==(const State& other) const {
  return size_ == other.size_ && mover_ == other.mover_ && occupancy_ == other.occupancy_ &&
         queens(kWhite) == other.queens(kWhite) && queens(kBlack) == other.queens(kBlack);
}

}  // namespace fourfold::amazons
