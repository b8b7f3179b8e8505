#include "books/book/arrangements.hpp"

#include <algorithm>

namespace fourfold::core {

KeyRange KeyRange::everything(int key_bits) {
  KeyRange range;
  for (int bit = 0; bit < key_bits; ++bit) range.end.append(1, 1);
  return range;
}

/// Spells keys from their highest bit down, always trying the smallest code first.
class Arrangements::Visit {
 public:
  Visit(const Arrangements& all, const KeyRange& range,
        const std::function<bool(const Position&)>& take)
      : all_(all),
        board_(all.root_.board()),
        root_second_(all.root_.occupied() ^ all.root_.first_player()),
        range_(range),
        take_(take),
        to_add_(all.to_add_) {}

  void run() { fill(0, 0, {HuffmanKey::length(board_, all_.ply_)}); }

 private:
  /// How much of the key is spelled, and whether that much equals the range's ends.
  struct Prefix {
    int bits_left;
    bool on_first = true;
    bool on_end = true;

    /// False if the code leads out of the range.
    bool extend(int code, int length, const KeyRange& range) {
      bits_left -= length;
      const auto beside = [&](const HuffmanKey& key) {
        return code - (length == 2 && key.bit(bits_left + 1) ? 2 : 0) -
               (key.bit(bits_left) ? 1 : 0);
      };
      const int above_first = on_first ? beside(range.first) : 1;
      const int above_end = on_end ? beside(range.end) : -1;
      on_first = above_first == 0;
      on_end = above_end == 0;
      return above_first >= 0 && above_end <= 0;
    }
  };

  void fill(int column, int row, Prefix prefix) {
    const Bits cell = board_.cell(column, row);
    if ((cell & all_.root_.occupied()) != 0) {
      return place((cell & root_second_) != 0 ? 1 : 0, cell, column, row, prefix);
    }
    end_column(column, prefix);
    for (const int side : {0, 1}) {
      if (row == board_.height() || to_add_[side] == 0 || stopped_) continue;
      --to_add_[side];
      place(side, cell, column, row, prefix);
      ++to_add_[side];
    }
  }

  void place(int side, Bits cell, int column, int row, Prefix prefix) {
    if (!prefix.extend(2 + side, 2, range_)) return;
    stones_[side] ^= cell;
    // The mover has no line, and one of the waiter's must have a stone on top of a column.
    const Bits covered = (stones_[0] | stones_[1]) >> 1;
    if (!board_.has_line(side == all_.ply_ % 2 ? stones_[side] : stones_[side] & covered))
      fill(column, row + 1, prefix);
    stones_[side] ^= cell;
  }

  void end_column(int column, Prefix prefix) {
    const bool rest_fits = all_.stackings_[column + 1][to_add_[0] + to_add_[1]] > 0;
    if (!rest_fits || !prefix.extend(0, 1, range_)) return;
    if (column + 1 < board_.width()) return fill(column + 1, 0, prefix);
    if (!prefix.on_end)
      stopped_ = !take_({board_, stones_[all_.ply_ % 2], stones_[0] | stones_[1]});
  }

  const Arrangements& all_;
  Board board_;
  Bits root_second_;
  const KeyRange& range_;
  const std::function<bool(const Position&)>& take_;
  std::array<int, 2> to_add_;
  std::array<Bits, 2> stones_{};
  bool stopped_ = false;
};

Arrangements::Arrangements(const Position& root, int ply)
    : root_(root),
      ply_(ply),
      to_add_{(ply + 1) / 2 - (root.stones() + 1) / 2, ply / 2 - root.stones() / 2},
      stackings_(root.board().width() + 1, std::vector<double>(ply - root.stones() + 1)) {
  stackings_.back()[0] = 1;
  for (int column = root.board().width() - 1; column >= 0; --column) {
    for (int stones = 0; stones <= ply - root.stones(); ++stones) {
      for (int here = 0; here <= std::min(room_in(column), stones); ++here)
        stackings_[column][stones] += stackings_[column + 1][stones - here];
    }
  }
}

double Arrangements::count() const {
  double colourings = 1;
  for (int stone = 1; stone <= to_add_[0]; ++stone)
    colourings = colourings * (to_add_[1] + stone) / stone;
  return stackings_[0].back() * colourings;
}

Position Arrangements::draw(Random& random) const {
  std::array<Bits, 2> stones{root_.first_player(), root_.occupied() ^ root_.first_player()};
  std::array<int, 2> left = to_add_;
  const Board board = root_.board();
  for (int column = 0; column < board.width(); ++column) {
    const int remaining = left[0] + left[1];
    const double pick = random_share(random) * stackings_[column][remaining];
    int here = 0;
    for (double passed = stackings_[column + 1][remaining];
         passed <= pick && here < std::min(room_in(column), remaining);) {
      passed += stackings_[column + 1][remaining - ++here];
    }
    for (int row = board.height() - room_in(column); here-- > 0; ++row) {
      const int side = random.between(1, left[0] + left[1]) <= left[0] ? 0 : 1;
      stones[side] |= board.cell(column, row);
      --left[side];
    }
  }
  return {board, stones[ply_ % 2], stones[0] | stones[1]};
}

void Arrangements::visit(const KeyRange& range,
                         const std::function<bool(const Position&)>& take) const {
  Visit(*this, range, take).run();
}

int Arrangements::room_in(int column) const {
  return count_bits(root_.board().column_cells(column) & ~root_.occupied());
}

double random_share(Random& random) {
  return static_cast<double>(random.below(std::uint64_t{1} << 53)) * 0x1p-53;
}

}  // namespace fourfold::core
