#include "books/book/bitbully.hpp"
#include "books/book/strategy.hpp"
#include "fuzz/fuzzing.hpp"

namespace fourfold::core {
namespace {

void probe_a_game(const Book& book, int stride) {
  Position position = book.info().coverage.roots[0].position;
  for (int turn = 0; !position.is_over() && position.stones() <= book.deepest_ply(); ++turn) {
    const Bounds bounds = book.probe(position);
    expect(bounds.lower <= bounds.upper);
    if (const auto move = book.stored_move(position)) expect(position.has_room(move->column));
    const Moves moves = position.legal_moves();
    position.play(moves[static_cast<std::size_t>(turn * stride) % moves.size()]);
  }
}

/// BitBully's books are known by their size, so input that starts with B is padded to one.
std::string file_for(std::string bytes) {
  if (!bytes.starts_with('B')) return bytes;
  bytes.erase(0, 1 + (bytes.size() - 1) % 3);
  while (bytes.size() < kBitBully8.records * 3) bytes += "\xff\xff\xfc";
  return bytes;
}

}  // namespace

void fuzz(const std::string& bytes) {
  if (looks_like_strategy(bytes)) {
    const Strategy strategy = Strategy::decode(FileContents("fuzz", bytes));
    expect(Strategy::decode(FileContents("again", strategy.encode())).size() == strategy.size());
    return;
  }
  const auto book = open_book(std::make_unique<FileContents>("fuzz", file_for(bytes)), 4 * kKiB);
  for (int stride = 0; stride < 4; ++stride) probe_a_game(*book, stride);
  for (int ply = book->info().first_ply; ply <= book->deepest_ply(); ++ply) {
    book->for_each_entry(
        ply, [&](const Position& position, int /*score*/) { expect(position.stones() == ply); });
  }
}

}  // namespace fourfold::core
