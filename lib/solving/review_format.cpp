#include "solving/review_format.hpp"

#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "solving/review_text.hpp"

namespace fourfold::core {
namespace {

class ReviewTextFormat final : public RowFormat {
 public:
  explicit ReviewTextFormat(bool weak) : weak_(weak) {}

  void format(const Row& row, std::string& out) const override {
    const Record& game = row.record;
    out += game.error.empty() ? fmt::format("Game {}\n{}\n", game.text,
                                            describe_review(row.review, game.position.board(),
                                                            weak_, game.zero_based))
                              : "# " + game.note() + "\n\n";
  }

 private:
  bool weak_;
};

/// The game's record with the columns about a move, which are null without one, before its own.
Record with_move_columns(Record game, const ReviewedMove* move = nullptr) {
  std::vector columns{cell("game", game.line),    Cell{.name = "ply"},     Cell{.name = "move"},
                      Cell{.name = "move_score"}, Cell{.name = "mistake"}, Cell{.name = "blunder"}};
  const auto set = [&](std::size_t column, const auto& value) {
    columns[column] = cell(columns[column].name, value);
  };
  if (move != nullptr) {
    set(1, move->position.stones() + 1);
    set(2, move->column + (game.zero_based ? 0 : 1));
    if (move->after.is_exact()) set(3, move->after.bounds.lower);
    if (move->mistake) set(4, name_of(*move->mistake));
    if (move->mistake) set(5, is_blunder(*move->mistake));
  }
  game.extras.insert(game.extras.begin(), columns.begin(), columns.end());
  return game;
}

class ReviewTableFormat final : public RowFormat {
 public:
  explicit ReviewTableFormat(std::unique_ptr<RowFormat> inner) : inner_(std::move(inner)) {}

  std::string begin(const Record& first) override {
    return inner_->begin(with_move_columns(first));
  }

  void format(const Row& game, std::string& out) const override {
    if (!game.record.error.empty()) return inner_->format({with_move_columns(game.record)}, out);
    Moves played;
    for (const ReviewedMove& move : game.review.moves) {
      Row row{with_move_columns(game.record, &move), move.before};
      row.record.text = format_moves(played, move.position.board(), game.record.zero_based);
      row.record.position = move.position;
      inner_->format(row, out);
      played.push_back(move.column);
    }
  }

  [[nodiscard]] std::optional<std::string> left_out(const Record& record) const override {
    return inner_->left_out(with_move_columns(record));
  }

 private:
  std::unique_ptr<RowFormat> inner_;
};

}  // namespace

std::unique_ptr<RowFormat> make_review_text_format(bool weak) {
  return std::make_unique<ReviewTextFormat>(weak);
}

std::unique_ptr<RowFormat> make_review_table_format(std::unique_ptr<RowFormat> of_positions) {
  return std::make_unique<ReviewTableFormat>(std::move(of_positions));
}

}  // namespace fourfold::core
