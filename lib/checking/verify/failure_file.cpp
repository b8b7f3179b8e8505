#include "checking/verify/failure_file.hpp"

#include "checking/verify/reports.hpp"
#include "game/notation/moves.hpp"

namespace fourfold::core {

void FailureFile::add(const Record& record) {
  if (std::exchange(is_empty_, false) && zero_based_) file_.write("# zero-based\n");
  const std::string text = record.is_move_list ? format_moves(record.moves().value(),
                                                              record.position.board(), zero_based_)
                                               : record.text;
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
