#include "solving/picture.hpp"

#include "game/notation/drawing.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

class PictureFormat final : public RowFormat {
 public:
  PictureFormat(bool weak, bool colour) : weak_(weak), colour_(colour) {}

  void format(const Row& row, std::string& out) const override {
    if (!row.record.error.empty()) {
      out += "# " + row.record.note() + "\n\n";
      return;
    }
    const Position& position = row.record.position;
    const bool zero_based = row.record.zero_based;
    std::vector<std::string> scores;
    int width = 3;
    for (const auto& move : row.answer.moves) {
      scores.push_back(move ? format_value(*move) : "-");
      width = std::max(width, static_cast<int>(scores.back().size()));
    }
    out += fmt::format("{} {}\n", row.record.text, format_value(row.answer.value));
    out += draw_board(position, {zero_based, colour_, width});
    out += ' ';
    for (const std::string& score : scores) out += fmt::format(" {:>{}}", score, width);
    out += "   score of each move\n";
    if (!position.is_over())
      out += fmt::format("{} to move. ", player_name(position.first_player_moves()));
    out += describe_result(position, row.answer.value, weak_) + '.';
    if (row.answer.best)
      out += fmt::format(" Best move: {}.", *row.answer.best + (zero_based ? 0 : 1));
    out += "\n\n";
  }

 private:
  bool weak_;
  bool colour_;
};

}  // namespace

std::string describe_result(const Position& position, const Value& value, bool weak) {
  const Bounds bounds = value.bounds;
  const auto winner = [&](int score) {
    return player_name(position.first_player_moves() == (score > 0));
  };
  if (position.is_lost()) return fmt::format("{} has won", winner(-1));
  if (position.is_over()) return "The game is drawn";
  if (bounds == Bounds::exactly(0)) return "It is a draw with best play";
  if (bounds.is_exact() && !weak) {
    const int moves = (plies_left(position, bounds.lower) + 1) / 2;
    return fmt::format("{} wins in {} move{}", winner(bounds.lower), moves, moves == 1 ? "" : "s");
  }
  if (bounds.weak().is_exact()) return fmt::format("{} wins", winner(bounds.lower));
  if (bounds.lower == 0 || bounds.upper == 0)
    return fmt::format("{} does not lose", winner(bounds.lower + bounds.upper));
  return "The result is not proven";
}

std::unique_ptr<RowFormat> make_picture_format(bool weak, bool colour) {
  return std::make_unique<PictureFormat>(weak, colour);
}

}  // namespace fourfold::core
