#include "solving/pons_protocol.hpp"

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

class PonsFormat final : public RowFormat {
 public:
  PonsFormat(const FieldChoice& choice, bool marks_refusals)
      : rows_(make_row_format(choice)), marks_refusals_(marks_refusals) {}

  void format(const Row& row, std::string& out) const override {
    if (row.record.error.empty()) return rows_->format(row, out);
    if (marks_refusals_) out += '\n';
  }

 private:
  std::unique_ptr<RowFormat> rows_;
  bool marks_refusals_;
};

}  // namespace

Arrival PonsInput::next(Record& record, Wait wait) {
  std::string_view line;
  if (const Arrival arrival = lines_.next(line, wait); arrival != Arrival::kReady) return arrival;
  record = {.text = std::string(line), .position = Position(board_), .line = lines_.line_number()};
  Position& position = record.position;
  for (const char move : line) {
    const int column = move - '1';
    if (!is_digit(move) || column < 0 || column >= board_.width() || !position.has_room(column) ||
        position.wins_with(column)) {
      record.error = fmt::format("Line {}: Invalid move {} \"{}\"", record.line,
                                 position.stones() + 1, printable(line));
      break;
    }
    position.play(column);
  }
  return Arrival::kReady;
}

std::unique_ptr<RowFormat> make_pons_format(const FieldChoice& choice, bool marks_refusals) {
  return std::make_unique<PonsFormat>(choice, marks_refusals);
}

}  // namespace fourfold::core
