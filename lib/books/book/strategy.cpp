#include "books/book/strategy.hpp"

#include <algorithm>

#include "books/book/format.hpp"
#include "plumbing/base/compression.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr Signature kStrategySignature{"STR", 1};
constexpr int kStrategyZstdLevel = 19;
constexpr std::size_t kLargestStrategy = 1024 * kMiB;

}  // namespace

bool looks_like_strategy(std::string_view bytes) {
  return bytes.starts_with(kStrategySignature.magic());
}

Strategy::Strategy(Coverage coverage, Sides sides)
    : coverage_(std::move(coverage)), sides_(sides), columns_(coverage_.ply) {}

std::size_t Strategy::size() const {
  std::size_t moves = 0;
  for (const auto& ply : columns_) moves += ply.size();
  return moves;
}

std::optional<int> Strategy::move(const Position& position) const {
  if (position.stones() >= coverage_.ply) return std::nullopt;
  const auto [key, image] = huffman_keys_both_ways(position);
  const auto& columns = columns_[position.stones()];
  const auto found = columns.find(std::min(key, image));
  if (found == columns.end()) return std::nullopt;
  return image < key ? position.board().width() - 1 - found->second : found->second;
}

void Strategy::set_move(const Position& position, int column) {
  const auto [key, image] = huffman_keys_both_ways(position);
  columns_.at(position.stones())[std::min(key, image)] =
      static_cast<std::uint8_t>(image < key ? position.board().width() - 1 - column : column);
}

std::vector<Position> Strategy::positions() const {
  std::vector<Position> all;
  for (int ply = 0; ply < coverage_.ply; ++ply) {
    for (const auto& [key, column] : columns_[ply])
      all.push_back(from_huffman_key(coverage_.board(), ply, key));
  }
  return all;
}

std::vector<Position> Strategy::positions_met(Sides side) const {
  std::vector<std::map<Bits, Position>> reached(coverage_.ply);
  const auto reach = [&](const Position& position) {
    if (position.stones() < coverage_.ply && !position.is_over())
      reached[position.stones()].emplace(position.folded_key(), position);
  };
  for (const Root& root : coverage_.roots) reach(root.position);
  std::vector<Position> met;
  for (const auto& ply : reached) {
    for (const auto& [key, position] : ply) {
      if (!is_to_move(side, position.stones())) {
        for (const int reply : position.legal_moves()) reach(position.after(reply));
        continue;
      }
      met.push_back(position);
      if (const auto column = move(position)) reach(position.after(*column));
    }
  }
  return met;
}

Strategy Strategy::cut_down(Sides sides, int ply) const {
  if (sides_ != Sides::kBoth && sides != sides_)
    throw InputError(fmt::format("the strategy is only for {}", describe(sides_)));
  Strategy part(coverage_.up_to(ply), sides);
  for (int stones = 0; stones < part.coverage_.ply; ++stones) {
    if (is_to_move(sides, stones)) part.columns_[stones] = columns_[stones];
  }
  return part;
}

std::string Strategy::encode() const {
  ByteWriter body;
  for (int ply = coverage_.first_ply(); ply < coverage_.ply; ++ply) {
    body.put_varint(columns_[ply].size());
    for (const auto& [key, column] : columns_[ply])
      write_key(body, key, HuffmanKey::length(coverage_.board(), ply));
    for (const auto& [key, column] : columns_[ply]) body.put(column, 1);
  }
  const std::string frame = compress(body.bytes(), kStrategyZstdLevel);
  ByteWriter out;
  kStrategySignature.write(out);
  write_coverage(out, coverage_);
  out.put(static_cast<int>(sides_), 1);
  out.put_varint(frame.size());
  out.put_bytes(frame);
  out.seal();
  return out.bytes();
}

Strategy Strategy::decode(const FileContents& file) {
  return naming_damage(file.name(), "strategy", [&] {
    ByteReader in(file.bytes());
    kStrategySignature.check(in);
    const Coverage coverage = read_coverage(in);
    const int sides = in.get_byte();
    const std::string_view frame = in.take(in.get_varint());
    in.check_seal("its contents");
    require_in_file(in.remaining() == 0, "it has bytes after its end");
    require_in_file(sides >= 1 && sides <= 3, "its header is impossible");

    Strategy strategy(coverage, static_cast<Sides>(sides));
    const Board board = coverage.board();
    const std::string bytes = decompress(frame, kLargestStrategy);
    ByteReader body(bytes);
    for (int ply = coverage.first_ply(); ply < coverage.ply; ++ply) {
      std::vector<Position> positions;
      for (std::uint64_t left = body.get_varint(); left > 0; --left)
        positions.push_back(
            from_huffman_key(board, ply, read_key(body, HuffmanKey::length(board, ply))));
      for (const Position& position : positions) {
        const int column = body.get_byte();
        require_in_file(column < board.width() && position.has_room(column),
                        "a move in it is impossible");
        strategy.set_move(position, column);
      }
    }
    require_in_file(body.remaining() == 0, "it has bytes after its end");
    return strategy;
  });
}

}  // namespace fourfold::core
