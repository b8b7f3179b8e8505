#include "long_solve/checkpoint/work.hpp"

#include <algorithm>

namespace fourfold::core::checkpoint {
namespace {

int read_move_count(ByteReader& in) {
  const std::uint64_t count = in.get_varint();
  if (count > std::numeric_limits<std::uint16_t>::max())
    throw FormatError("a number of moves in it is impossible");
  return static_cast<int>(count);
}

}  // namespace

void Known::add(const Result& result) {
  if (result.reached) {
    lower = std::max(lower, result.test.target);
  } else {
    upper = std::min(upper, result.test.target - 1);
  }
  nodes += result.nodes;
}

void write(ByteWriter& out, const std::string& text) {
  out.put_varint(text.size());
  out.put_bytes(text);
}

void write(ByteWriter& out, const Test& test) {
  write(out, test.position);
  out.put(test.target, 1);
}

void write(ByteWriter& out, const Result& result) {
  write(out, result.test);
  out.put(result.reached ? 1 : 0, 1);
  out.put_varint(result.nodes);
}

void write(ByteWriter& out, const OpenTest& open) {
  write(out, open.test);
  write(out, open.parent);
  out.put_varint(open.nodes);
  out.put_varint(open.moves);
  out.put_varint(open.moves_left);
}

void read(ByteReader& in, std::string& text) { text = in.take(in.get_varint()); }

void read(ByteReader& in, Test& test) {
  read(in, test.position);
  test.target = in.get_signed_byte();
}

void read(ByteReader& in, Result& result) {
  read(in, result.test);
  result.reached = in.get_byte() != 0;
  result.nodes = in.get_varint();
}

void read(ByteReader& in, OpenTest& open) {
  read(in, open.test);
  read(in, open.parent);
  open.nodes = in.get_varint();
  open.moves = read_move_count(in);
  open.moves_left = read_move_count(in);
}

}  // namespace fourfold::core::checkpoint
