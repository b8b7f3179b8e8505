#include "amazons/state/state.hpp"

#include <algorithm>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

Squares starting_queens(Size size, Colour colour) {
  const int inset = (std::min(checked_size(size).width, size.height) - 1) / 3;
  const int right = size.width - 1;
  const int edge = colour == kWhite ? size.height - 1 : 0;
  const int inner = colour == kWhite ? edge - inset : inset;
  return only(square_at(edge, inset)) | only(square_at(edge, right - inset)) |
         only(square_at(inner, 0)) | only(square_at(inner, right));
}

}  // namespace

Size Size::parse(std::string_view text, char separator) {
  const std::string plain = to_lower(trim(text));
  const std::size_t cut = plain.find(separator);
  const auto width = parse_number<int>(plain.substr(0, cut));
  const auto height = cut == std::string::npos ? width : parse_number<int>(plain.substr(cut + 1));
  if (!width || !height)
    throw InputError(fmt::format("{} is not a size such as 8 or 5{}6", quote(text), separator));
  return checked_size({*width, *height});
}

std::string Size::text(char separator) const {
  return is_square() ? std::to_string(width) : fmt::format("{}{}{}", width, separator, height);
}

Size checked_size(Size size, int least) {
  if (std::min(size.width, size.height) >= least &&
      std::max(size.width, size.height) <= kLargestSize)
    return size;
  throw InputError(fmt::format("a board of size {} is not supported: sizes go from {} to {}",
                               size.text(), least, kLargestSize));
}

State::State(Size size, Colour first)
    : State(size, starting_queens(size, kWhite), starting_queens(size, kBlack), 0, first) {}

State::State(Size size, Squares white, Squares black, Squares arrows, Colour mover)
    : occupancy_(white | black | arrows | ~checked_size(size, 1).squares()),
      mover_(mover),
      width_(static_cast<std::uint8_t>(size.width)),
      height_(static_cast<std::uint8_t>(size.height)) {
  if (white == 0 || black == 0 || std::max(count(white), count(black)) > kQueensPerSide) {
    throw InputError(
        fmt::format("each side needs one to four queens, but White has {} and Black {}",
                    count(white), count(black)));
  }
  Square* place = queens_.data();
  for (const Squares side : {white, black}) {
    place = std::fill_n(place, kQueensPerSide - count(side), first_of(side));
    for (const Square square : each(side)) *place++ = square;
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
  return size() == other.size() && mover_ == other.mover_ && occupancy_ == other.occupancy_ &&
         queens(kWhite) == other.queens(kWhite) && queens(kBlack) == other.queens(kBlack);
}

}  // namespace fourfold::core::amazons
