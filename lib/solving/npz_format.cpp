#include "solving/npz_format.hpp"

#include <cstring>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "streams/zip_writer.hpp"

namespace fourfold::core {
namespace {

// A kept row is the position's key, its line, its score, and a score for each column.
constexpr std::size_t kLineOffset = sizeof(Bits);
constexpr std::size_t kScoreOffset = kLineOffset + 8;
constexpr std::size_t kMovesOffset = kScoreOffset + 1;

std::string npy_header(std::string_view type, std::size_t rows, const std::vector<int>& shape) {
  std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {})}}",
                                 type, rows, fmt::join(shape, ", "));
  // With the ten bytes before it and the line end, it fills a multiple of 64.
  text.append(63 - (10 + text.size()) % 64, ' ') += '\n';
  ByteWriter out;
  out.put_bytes("\x93NUMPY");
  out.put(1, 2);
  out.put(text.size(), 2);
  return out.bytes() + text;
}

}  // namespace

NpzFormat::NpzFormat(BoardSize board, const NamedLayout& named)
    : board_(board), shape_(named.shape(board)), arrays_(board, named.layout) {}

void NpzFormat::format(const Row& row, std::string& out) const {
  if (!row.record.error.empty()) return;
  const Bits key = row.record.position.key();
  out.append(reinterpret_cast<const char*>(&key), sizeof key);
  ByteWriter numbers;
  numbers.put(row.raw.line, 8);
  numbers.put(row.answer.value.bounds.lower, 1);
  for (const auto& move : row.answer.moves)
    numbers.put(move ? move->bounds.lower : kNoMoveInArray, 1);
  out += numbers.bytes();
}

std::optional<std::string> NpzFormat::left_out(const RawRecord& raw) const {
  if (raw.extras.empty()) return std::nullopt;
  return "the input's other columns are left out; the array `line` says where each position is "
         "from";
}

std::string NpzFormat::archive(std::string_view rows, const Heartbeat& heartbeat) const {
  const std::size_t row_bytes = kMovesOffset + board_.width();
  ZipWriter zip;
  const auto add = [&](const char* name, const char* type, const std::vector<int>& shape,
                       const auto& bytes_of_row) {
    zip.start_member(name + std::string(".npy"));
    std::string bytes = npy_header(type, rows.size() / row_bytes, shape);
    for (std::size_t start = 0; start < rows.size(); start += row_bytes) {
      bytes += bytes_of_row(rows.substr(start, row_bytes));
      if (bytes.size() < kMiB) continue;
      zip.write(std::exchange(bytes, {}));
      heartbeat();
    }
    zip.write(bytes);
  };
  std::string cells(arrays_.size(), '\0');
  add("boards", arrays_.has_letters() ? "|S1" : "|i1", shape_, [&](std::string_view row) {
    Bits key = 0;
    std::memcpy(&key, row.data(), sizeof key);
    arrays_.write(Position::from_key(board_, key), reinterpret_cast<std::int8_t*>(cells.data()));
    return std::string_view(cells);
  });
  add("scores", "|i1", {}, [](std::string_view row) { return row.substr(kScoreOffset, 1); });
  add("move_scores", "|i1", {board_.width()},
      [](std::string_view row) { return row.substr(kMovesOffset); });
  add("line", "<i8", {}, [](std::string_view row) { return row.substr(kLineOffset, 8); });
  return zip.finish();
}

}  // namespace fourfold::core
