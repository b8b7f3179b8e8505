#include "solving/pons_protocol.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace fourfold::core {
namespace {

constexpr std::string_view kEmptyBoard = "start";

class PonsFormat final : public RowFormat {
 public:
  void format(const Row& row, std::string& out) const override {
    if (!row.record.error.empty()) return;
    if (row.raw.text != kEmptyBoard) out += row.raw.text;
    if (row.answer.moves.empty()) out += ' ' + format_value(row.answer.value);
    for (const auto& move : row.answer.moves) out += ' ' + move_cell(move).text;
    out += '\n';
  }
};

}  // namespace

PonsInput::PonsInput(std::unique_ptr<ByteSource> bytes, BoardSize board)
    : lines_(std::move(bytes)), source_{"<stdin>", {board}} {}

Arrival PonsInput::next(RawRecord& record, const Source*& source, Wait wait) {
  std::string_view line;
  if (const Arrival arrival = lines_.next(line, wait); arrival != Arrival::kReady) return arrival;
  source = &source_;
  record = {lines_.line_number(), RawRecord::Form::kPosition,
            std::string(line.empty() ? kEmptyBoard : line)};
  Position position(source_.dialect.board);
  for (const char move : line) {
    const int column = move - '1';
    if (!is_digit(move) || column < 0 || column >= position.board().width() ||
        !position.has_room(column) || position.wins_with(column)) {
      record.error = fmt::format("Line {}: Invalid move {} \"{}\"", record.line,
                                 position.stones() + 1, printable(line));
      break;
    }
    position.play(column);
  }
  return Arrival::kReady;
}

std::unique_ptr<RowFormat> make_pons_format() { return std::make_unique<PonsFormat>(); }

}  // namespace fourfold::core
