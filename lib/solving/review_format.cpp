#include "solving/review_format.hpp"

#include "base/format.hpp"
#include "notation/moves.hpp"
#include "solving/review_text.hpp"

namespace fourfold::core {
namespace {

class ReviewTextFormat final : public RowFormat {
 public:
  explicit ReviewTextFormat(bool weak) : weak_(weak) {}

  void format(const Row& row, std::string& out) const override {
    const Dialect& dialect = row.source->dialect;
    out += row.record.error.empty()
               ? fmt::format("Game {}\n{}\n", row.record.text,
                             describe_review(row.review, dialect.board, weak_, dialect.zero_based))
               : fmt::format("# line {}: {}\n\n", row.raw.line, row.record.error);
  }

 private:
  bool weak_;
};

/// The columns about a move, which are empty without one, and then the game's own.
RawRecord with_move_columns(const RawRecord& game, const ReviewedMove* move, bool zero_based) {
  RawRecord raw{.line = game.line};
  const auto add = [&](const char* name, bool is_known, bool is_json, const auto& value) {
    raw.extras.push_back({name, is_known ? fmt::to_string(value()) : "", is_json});
  };
  const bool is_move = move != nullptr;
  const bool is_judged = is_move && move->mistake;
  const auto mistake = [&] { return move->mistake.value_or(Mistake::kNone); };
  add("game", true, true, [&] { return game.line; });
  add("ply", is_move, true, [&] { return move->position.stones() + 1; });
  add("move", is_move, true, [&] { return move->column + (zero_based ? 0 : 1); });
  add("move_score", is_move && move->after.is_exact(), true,
      [&] { return move->after.bounds.lower; });
  add("mistake", is_judged, !is_judged, [&] { return name_of(mistake()); });
  add("blunder", is_judged, true, [&] { return is_blunder(mistake()); });
  raw.extras.insert(raw.extras.end(), game.extras.begin(), game.extras.end());
  return raw;
}

class ReviewTableFormat final : public RowFormat {
 public:
  explicit ReviewTableFormat(std::unique_ptr<RowFormat> inner) : inner_(std::move(inner)) {}

  std::string begin(const RawRecord* first) override {
    const RawRecord raw =
        with_move_columns(first != nullptr ? *first : RawRecord(), nullptr, false);
    return inner_->begin(&raw);
  }

  void format(const Row& game, std::string& out) const override {
    const Dialect& dialect = game.source->dialect;
    Row row;
    row.source = game.source;
    if (!game.record.error.empty()) {
      row.raw = with_move_columns(game.raw, nullptr, false);
      row.record = game.record;
      return inner_->format(row, out);
    }
    Moves played;
    for (const ReviewedMove& move : game.review.moves) {
      row.raw = with_move_columns(game.raw, &move, dialect.zero_based);
      row.record = {format_moves(played, dialect.board, dialect.zero_based), move.position};
      row.answer = move.before;
      inner_->format(row, out);
      played.push_back(move.column);
    }
  }

  [[nodiscard]] std::optional<std::string> left_out(const RawRecord& raw) const override {
    return inner_->left_out(with_move_columns(raw, nullptr, false));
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
