#include "solving/npz_format.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstring>

#include "files/formats/zip.hpp"
#include "files/records/names.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// In the scratch file, its split and a score for each column follow it.
struct RowStart {
  Bits key;
  std::int64_t line;
  std::uint32_t split_bytes;
  std::int8_t score;
  bool is_mirrored;
  std::uint16_t padding;
};

struct ScratchRow : RowStart {
  std::string_view split;
  std::string_view moves;
};

/// An array's header, and then what `append` makes of each row of the scratch file.
class ArrayBytes final : public ByteSource {
 public:
  using Append = std::function<void(const ScratchRow&, std::string& out)>;

  ArrayBytes(File& rows, int width, std::string header, Append append, Heartbeat heartbeat)
      : rows_(bytes_of(rows)),
        width_(width),
        header_(std::move(header)),
        append_(std::move(append)),
        heartbeat_(std::move(heartbeat)) {}

  bool read(std::string& buffer, Wait /*wait*/) override {
    heartbeat_();
    buffer += std::exchange(header_, {});
    for (int count = 0; count < 4096 && !rows_.look_at_bytes(1).empty(); ++count) {
      RowStart start{};
      std::memcpy(&start, rows_.look_at_bytes(sizeof start).data(), sizeof start);
      const std::string_view whole = rows_.look_at_bytes(sizeof start + start.split_bytes + width_);
      append_({start, whole.substr(sizeof start, start.split_bytes),
               whole.substr(whole.size() - width_)},
              buffer);
      rows_.take_bytes(whole.size());
    }
    return !buffer.empty();
  }

 private:
  LineSource rows_;
  int width_;
  std::string header_;
  Append append_;
  Heartbeat heartbeat_;
};

void append_number(std::uint64_t number, std::size_t bytes, std::string& out) {
  for (; bytes > 0; --bytes, number >>= 8) out += static_cast<char>(number);
}

std::string npy_header(std::string_view type, const std::string& shape) {
  std::string text =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({})}}", type, shape);
  // With the ten bytes before it and the line end, it fills a multiple of 64.
  text.append(63 - (10 + text.size()) % 64, ' ') += '\n';
  std::string start = "\x93NUMPY";
  append_number(1, 2, start);
  append_number(text.size(), 2, start);
  return start + text;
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
  for (std::size_t known = longest_split_; known < split.size();)
    longest_split_.compare_exchange_weak(known, split.size());
  std::string moves;
  for (const auto& move : row.answer.moves)
    moves += static_cast<char>(move ? move->bounds.lower : kNoMoveInArray);
  for (const bool is_mirrored : {false, true}) {
    if (is_mirrored && (!request_.adds_mirrors || position.is_symmetric())) break;
    if (is_mirrored) std::reverse(moves.begin(), moves.end());
    ++count_;
    const RowStart start{(is_mirrored ? position.mirrored() : position).key(),
                         static_cast<std::int64_t>(row.record.line),
                         static_cast<std::uint32_t>(split.size()),
                         static_cast<std::int8_t>(row.answer.value.bounds.lower),
                         is_mirrored,
                         0};
    out.append(reinterpret_cast<const char*>(&start), sizeof start).append(split).append(moves);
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
  std::vector<ZipMember> members;
  rows.seek(0);
  const auto add = [&](const std::string& name, const std::string& type,
                       const std::vector<int>& shape, const ArrayBytes::Append& append) {
    const std::string header =
        npy_header(type, fmt::format("{}, {}", count_.load(), fmt::join(shape, ", ")));
    members.push_back({name + ".npy", std::make_unique<ArrayBytes>(rows, board_.width(), header,
                                                                   append, heartbeat)});
  };
  add("boards", arrays_.has_letters() ? "|S1" : "|i1", request_.array_layout.shape(board_),
      [&](auto& row, auto& out) {
        out.resize(out.size() + arrays_.size());
        arrays_.write(Position::from_key(board_, row.key),
                      reinterpret_cast<std::int8_t*>(&out[out.size() - arrays_.size()]));
      });
  add("scores", "|i1", {}, [](auto& row, auto& out) { out += static_cast<char>(row.score); });
  add("move_scores", "|i1", {board_.width()}, [](auto& row, auto& out) { out += row.moves; });
  add("line", "<i8", {}, [](auto& row, auto& out) { append_number(row.line, 8, out); });
  add("key", board_.bits() <= 64 ? "<u8" : fmt::format("<U{}", kDigitsOfKey), {},
      [&](auto& row, auto& out) {
        const Bits key = std::min(row.key, board_.mirror(row.key));
        board_.bits() <= 64 ? append_number(static_cast<std::uint64_t>(key), 8, out)
                            : append_text(fmt::to_string(key), kDigitsOfKey, out);
      });
  if (const std::size_t length = longest_split_; length > 0)
    add("split", fmt::format("<U{}", length), {},
        [=](auto& row, auto& out) { append_text(row.split, length, out); });
  if (request_.adds_mirrors)
    add("mirrored", "|b1", {},
        [](auto& row, auto& out) { out += static_cast<char>(row.is_mirrored); });
  if (request_.question.query.weak)
    add("weak", "|b1", {}, [](auto& /*row*/, auto& out) { out += '\1'; });
  write_zip(members, archive);
}

}  // namespace fourfold::core
