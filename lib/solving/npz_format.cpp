#include "solving/npz_format.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstring>

#include "files/records/names.hpp"
#include "files/streams/zip_writer.hpp"
#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// In the scratch file, its split and a score for each column follow it.
struct KeptRow {
  Bits key;
  std::int64_t line;
  std::uint32_t split_bytes;
  std::int8_t score;
  bool is_mirrored;
  std::uint16_t padding;
};

using VisitRow =
    std::function<void(const KeptRow&, std::string_view split, std::string_view moves)>;

void visit_rows(File& file, std::size_t width, const VisitRow& visit) {
  file.seek(0);
  for (std::string bytes; file.read_some(bytes);) {
    std::string_view rest = bytes;
    for (KeptRow row{}; rest.size() >= sizeof row;
         rest.remove_prefix(sizeof row + row.split_bytes + width)) {
      std::memcpy(&row, rest.data(), sizeof row);
      if (rest.size() < sizeof row + row.split_bytes + width) break;
      visit(row, rest.substr(sizeof row, row.split_bytes),
            rest.substr(sizeof row + row.split_bytes, width));
    }
    bytes.erase(0, bytes.size() - rest.size());
  }
}

std::string npy_header(std::string_view type, const std::string& shape) {
  std::string text =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({})}}", type, shape);
  // With the ten bytes before it and the line end, it fills a multiple of 64.
  text.append(63 - (10 + text.size()) % 64, ' ') += '\n';
  ByteWriter out;
  out.put_bytes("\x93NUMPY");
  out.put(1, 2);
  out.put(text.size(), 2);
  return out.bytes() + text;
}

void append_number(std::uint64_t number, std::size_t bytes, std::string& out) {
  for (; bytes > 0; --bytes, number >>= 8) out += static_cast<char>(number);
}

/// As NumPy keeps text: four bytes for each of so many characters.
void append_text(std::string_view text, std::size_t length, std::string& out) {
  for (const char* at = text.begin(); length > 0; --length)
    append_number(at < text.end() ? utf8::unchecked::next(at) : 0, 4, out);
}

}  // namespace

void NpzFormat::format(const Row& row, std::string& out) const {
  if (!row.record.error.empty()) return;
  const Position& position = row.record.position;
  const Cell* part = find_named(row.record.extras, "split");
  const std::string split = part != nullptr ? printable(part->spelling()) : "";
  std::string moves;
  for (const auto& move : row.answer.moves)
    moves += static_cast<char>(move ? move->bounds.lower : kNoMoveInArray);
  for (const bool is_mirrored : {false, true}) {
    if (is_mirrored && (!choice_.adds_mirrors || position.is_symmetric())) break;
    if (is_mirrored) std::reverse(moves.begin(), moves.end());
    const KeptRow kept{(is_mirrored ? position.mirrored() : position).key(),
                       static_cast<std::int64_t>(row.record.line),
                       static_cast<std::uint32_t>(split.size()),
                       static_cast<std::int8_t>(row.answer.value.bounds.lower),
                       is_mirrored,
                       0};
    out.append(reinterpret_cast<const char*>(&kept), sizeof kept).append(split).append(moves);
  }
}

std::optional<std::string> NpzFormat::left_out(const Record& record) const {
  if (record.extras.size() <= (find_named(record.extras, "split") != nullptr ? 1 : 0))
    return std::nullopt;
  return "the input's other columns are left out; the array `line` says where each position is "
         "from";
}

void NpzFormat::archive(File& rows, File& archive, const Heartbeat& heartbeat) const {
  constexpr std::size_t kDigitsOfKey = 39;
  const Board board = choice_.board;
  std::size_t count = 0;
  std::size_t longest_split = 0;
  visit_rows(rows, board.width(), [&](const KeptRow& row, auto /*split*/, auto /*moves*/) {
    ++count;
    longest_split = std::max<std::size_t>(longest_split, row.split_bytes);
  });
  ZipWriter zip(archive);
  std::string bytes;
  const auto add = [&](const std::string& name, const std::string& type,
                       const std::vector<int>& shape, const VisitRow& append) {
    zip.start_member(name + ".npy");
    bytes = npy_header(type, fmt::format("{}, {}", count, fmt::join(shape, ", ")));
    visit_rows(rows, board.width(), [&](const KeptRow& row, auto split, auto moves) {
      append(row, split, moves);
      if (bytes.size() < kMiB) return;
      zip.write(std::exchange(bytes, {}));
      heartbeat();
    });
    zip.write(bytes);
  };
  add("boards", arrays_.has_letters() ? "|S1" : "|i1", choice_.layout.shape(board),
      [&](const KeptRow& row, auto...) {
        bytes.resize(bytes.size() + arrays_.size());
        arrays_.write(Position::from_key(board, row.key),
                      reinterpret_cast<std::int8_t*>(&bytes[bytes.size() - arrays_.size()]));
      });
  add("scores", "|i1", {},
      [&](const KeptRow& row, auto...) { bytes += static_cast<char>(row.score); });
  add("move_scores", "|i1", {board.width()},
      [&](const KeptRow&, auto /*split*/, auto moves) { bytes += moves; });
  add("line", "<i8", {}, [&](const KeptRow& row, auto...) { append_number(row.line, 8, bytes); });
  add("key", board.bits() <= 64 ? "<u8" : fmt::format("<U{}", kDigitsOfKey), {},
      [&](const KeptRow& row, auto...) {
        const Bits key = std::min(row.key, board.mirror(row.key));
        board.bits() <= 64 ? append_number(static_cast<std::uint64_t>(key), 8, bytes)
                           : append_text(fmt::to_string(key), kDigitsOfKey, bytes);
      });
  if (longest_split > 0)
    add("split", fmt::format("<U{}", longest_split), {},
        [&](const KeptRow&, auto split, auto /*moves*/) {
          append_text(split, longest_split, bytes);
        });
  if (choice_.adds_mirrors)
    add("mirrored", "|b1", {},
        [&](const KeptRow& row, auto...) { bytes += static_cast<char>(row.is_mirrored); });
  if (choice_.weak) add("weak", "|b1", {}, [&](auto...) { bytes += '\1'; });
  zip.finish();
}

}  // namespace fourfold::core
