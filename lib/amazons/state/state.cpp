#include "amazons/state/state.hpp"

#include <atomic>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/jobs/parallel.hpp"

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

std::uint64_t count_sequences(const State& state, int depth, const Heartbeat& heartbeat) {
  std::uint64_t sequences = depth == 0 ? 1 : 0;
  if (depth == 1) {
    state.board().any_step([&](Move step) {
      sequences += count(state.board().targets(step));
      return false;
    });
  } else if (depth > 1) {
    heartbeat();
    for (const Move move : state.legal_moves())
      sequences += count_sequences(state.after(move), depth - 1, heartbeat);
  }
  return sequences;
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
    : board_{mover == kWhite ? white : black, mover == kWhite ? black : white,
             checked_size(size, 1).squares() & ~(white | black | arrows)},
      size_(size),
      mover_(mover) {
  if (white == 0 || black == 0 || std::max(count(white), count(black)) > kQueensPerSide) {
    throw InputError(
        fmt::format("each side needs one to four queens, but White has {} and Black {}",
                    count(white), count(black)));
  }
}

std::vector<Move> State::legal_moves() const {
  std::vector<Move> moves;
  board_.list_moves(moves);
  return moves;
}

std::string_view State::objection_to(Move move) const {
  if (!has(queens(mover_), move.from)) {
    return mover_ == kWhite ? "White is to move, and has no queen there"
                            : "Black is to move, and has no queen there";
  }
  if (!has(queen_reach(move.from, empty()), move.to)) return "the queen has no clear line there";
  if (!has(board_.targets(move), move.arrow)) return "the arrow has no clear line there";
  return "";
}

std::uint64_t perft(const State& state, int depth, int threads, const Observer& observer) {
  if (depth == 0) return 1;
  const std::vector<Move> moves = state.legal_moves();
  std::atomic<std::uint64_t> sequences = 0;
  for_each_index("counting", moves.size(), threads, observer,
                 [&](std::size_t move, const ThreadContext& context) {
                   sequences +=
                       count_sequences(state.after(moves[move]), depth - 1, context.heartbeat);
                 });
  return sequences;
}

}  // namespace fourfold::core::amazons
