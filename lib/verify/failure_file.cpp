#include "verify/failure_file.hpp"

#include "notation/moves.hpp"
#include "verify/reports.hpp"

namespace fourfold::core {

void FailureFile::add(const Record& record, bool counts_from_zero) {
  std::string text = record.text;
  if (record.is_move_list) {
    Moves moves;
    play_moves(text, record.position.board(), counts_from_zero, &moves);
    text = format_moves(moves, record.position.board(), zero_based_);
  }
  const std::string line = input_line(text, record.known) + '\n';
  if (record.known && record.known->weak) {
    with_outcomes_ += line;
  } else {
    file_.write(line);
  }
}

void FailureFile::commit() {
  if (!with_outcomes_.empty()) file_.write("# weak\n" + with_outcomes_);
  file_.commit();
}

}  // namespace fourfold::core
