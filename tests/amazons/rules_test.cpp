#include <set>

#include "amazons/eval/evaluator.hpp"
#include "amazons/plain_board.hpp"
#include "testing.hpp"

namespace fourfold::core::amazons {
namespace {

std::multiset<int> numbered(const std::vector<Move>& moves) {
  std::multiset<int> numbers;
  for (const Move move : moves) numbers.insert(move.from * 10000 + move.to * 100 + move.arrow);
  return numbers;
}

void count_squares(const PlainBoard& board, char own, char other, int* counts, Features& all) {
  const auto queen = board.distances(own, 10);
  const auto king = board.distances(own, 1);
  const auto other_queen = board.distances(other, 10);
  const auto other_king = board.distances(other, 1);
  std::fill(all.begin() + kQueenTies, all.end(), 0);
  for (int square = 0; square < kSquares; ++square) {
    if (board.at(square) != '.') continue;
    ++all[kEmptySquares];
    all[kParity] ^= std::min(king[square], other_king[square]) != PlainBoard::kNever ? 1 : 0;
    if (king[square] == PlainBoard::kNever) continue;
    const bool is_nearer = queen[square] < other_queen[square];
    counts[kNearerAsQueen] += is_nearer;
    counts[kNearerAsKing] += king[square] < other_king[square];
    counts[kNearerBothWays] += is_nearer && king[square] < other_king[square];
    counts[kFarNearerAsKing] += king[square] + 1 < other_king[square];
    counts[kExclusive] += other_king[square] == PlainBoard::kNever;
    counts[kDeadEnds] += is_nearer && board.lines_from(square, 1, ".WB").size() <= 1;
    counts[kSafeMoves] += queen[square] == 1 && other_queen[square] > 2;
    for (int steps = 1; steps <= 3; ++steps)
      counts[kOneKingStep + steps - 1] += king[square] <= steps;
    for (int moves = 1; moves <= 2; ++moves) {
      counts[kOneQueenMove + moves - 1] += queen[square] <= moves;
      all[kBothInOneMove + moves - 1] += queen[square] <= moves && other_queen[square] <= moves;
    }
    all[kQueenTies] += queen[square] == other_queen[square];
    all[kKingTies] += king[square] == other_king[square];
  }
}

void count_queens(const PlainBoard& board, char own, char other, int* counts) {
  const auto other_king = board.distances(other, 1);
  for (int square = 0; square < kSquares; ++square) {
    if (board.at(square) != own) continue;
    const std::vector<Square> exits = board.lines_from(square, 1);
    std::set<Square> room(exits.begin(), exits.end());
    bool is_active = false;
    for (const Square exit : exits) {
      for (const Square further : board.lines_from(exit, 1)) room.insert(further);
      is_active = is_active || other_king[exit] != PlainBoard::kNever;
    }
    counts[kRoom] += static_cast<int>(room.size());
    if (!is_active) continue;
    ++counts[kActiveQueens];
    counts[kLackOfRoom] += std::max(8 - static_cast<int>(room.size()), 0);
    counts[kLackOfExits] += std::max(3 - static_cast<int>(exits.size()), 0);
  }
}

Features plain_features(const State& state) {
  const PlainBoard board(state);
  Features features{};
  for (const int side : {0, 1}) {
    const Colour colour = side == 0 ? state.mover() : opponent_of(state.mover());
    int* counts = &features[side * kSideFeatures];
    count_squares(board, letter_of(colour), letter_of(opponent_of(colour)), counts, features);
    count_queens(board, letter_of(colour), letter_of(opponent_of(colour)), counts);
  }
  return features;
}

TEST_CASE("move counts from the start are the published ones", "[amazons]") {
  CHECK(perft(State(), 0) == 1);
  CHECK(perft(State(), 1) == 2176);
  CHECK(perft(State(), 2, 2) == 4307152);
  CHECK(perft(State(8), 1) == 1232);
  CHECK(perft(State(8, kBlack), 2) == 1331198);
}

TEST_CASE("moves are those of a plain board", "[amazons]") {
  Random random(2);
  for (const State& state : random_states(3, 1)) {
    INFO(draw_board(state));
    const std::vector<Move> plain = PlainBoard(state).moves(letter_of(state.mover()));
    const auto legal = numbered(plain);
    CHECK(numbered(state.legal_moves()) == legal);
    CHECK(state.is_over() == plain.empty());
    for (std::size_t trial = 0; trial < std::min<std::size_t>(plain.size(), 9); ++trial) {
      Move move = plain[random.below(plain.size())];
      (trial % 3 == 0 ? move.from : trial % 3 == 1 ? move.to : move.arrow) = random.below(kSquares);
      CHECK(state.objection_to(move).empty() == legal.contains(*numbered({move}).begin()));
    }
  }
}

TEST_CASE("each instruction set counts what a plain board does", "[amazons]") {
  const Evaluator portable(trained_networks(), InstructionSet::kPortable);
  for (const State& state : random_states(3, 3)) {
    const Features expected = plain_features(state);
    // A number that fills no vector.
    std::vector<Choice> moves;
    state.board().list_moves(moves);
    moves.resize(std::min<std::size_t>(moves.size(), 11));
    if (!moves.empty()) moves[0].move.arrow = kNoArrow;
    for (const InstructionSet set : supported_instruction_sets()) {
      INFO(name_of(set) << '\n' << draw_board(state));
      const Evaluator evaluator(trained_networks(), set);
      CHECK(evaluator.features(state.board()) == expected);
      if (state.is_over()) CHECK(evaluator.evaluate(state.board()) < 0);
      evaluator.evaluate(state.board(), moves);
      for (const auto& [move, value] : moves)
        CHECK(std::abs(value + portable.evaluate(state.board().after(move))) < 0.01);
    }
  }
}

}  // namespace
}  // namespace fourfold::core::amazons
