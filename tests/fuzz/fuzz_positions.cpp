#include <array>

#include "files/records/record_reader.hpp"
#include "fuzz/fuzzing.hpp"

namespace fourfold::core {

/// The first byte chooses the options. Whatever is accepted must read back from its output form.
void fuzz(const std::string& bytes) {
  if (bytes.empty()) return;
  const unsigned choice = static_cast<unsigned char>(bytes[0]);
  const std::array boards{Board(), Board(4, 4), Board(10, 6), Board(25, 4)};
  const ReadOptions options{
      .dialect = {boards[choice % 4], (choice & 4) != 0},
      .layout = {.notation = static_cast<Notation>(choice < 112 ? 0 : choice % 7)},
      .format = static_cast<InputFormat>((choice >> 4) % 7),
      .column = (choice & 8) != 0 ? "2" : ""};
  RecordReader reader(bytes_of(bytes.substr(1)), "fuzz", options);
  Record record;
  for (int records = 0; records < 1000; ++records) {
    const Arrival arrival = reader.next(record, Wait{});
    if (arrival == Arrival::kEnded) return;
    if (arrival == Arrival::kNotYet) continue;
    if (!record.error.empty()) continue;
    const Record again = read_position(
        record.text,
        {.dialect = {options.dialect.board, record.zero_based}, .symbols_are_given = true});
    expect(again.error.empty() && again.position == record.position);
  }
}

}  // namespace fourfold::core
