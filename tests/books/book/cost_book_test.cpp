#include "books/book/cost_book.hpp"

#include <map>

#include "books/book/entries.hpp"
#include "books/book/rank.hpp"
#include "books/book/solved_book.hpp"
#include "game/connect4/sampler.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

TEST_CASE("a book by cost gives back what was put in, and nothing else", "[book]") {
  const auto [board, ply] =
      GENERATE(std::pair(Board(5, 4), 9), std::pair(Board(), 6), std::pair(Board(9, 7), 30),
               std::pair(Board(25, 4, 6), 60), std::pair(Board(4, 31, 6), 60));
  Sampler sampler(board, {ply, ply}, 1);
  Random random(ply);
  std::vector<CostEntry> entries;
  std::vector<Position> absent;
  std::map<Bits, std::tuple<Position, int, int>> present;
  for (int count = 0; count < (ply < 10 ? 3000 : 100); ++count) {
    const Position position(board, sampler.next().value());
    if (count % 3 == 0) {
      absent.push_back(position);
      continue;
    }
    const int score = random.between(-win_score(board, 0), win_score(board, 0));
    const int column = position.legal_moves().back();
    present[position.folded_key()] = {position, score, column};
    entries.emplace_back(position.mirrored(), score);
    entries.emplace_back(position, score, column);
  }
  CostBookWriter writer({{Position(board), ply}, 1, Sides::kBoth});
  writer.set(ply, entries);
  const auto book = book_from(writer.bytes());
  book->check_integrity();

  std::size_t faults = 0;
  for (const Position& position : absent) faults += book->probe(position) != Bounds{} ? 1 : 0;
  std::size_t listed = 0;
  book->for_each_entry(ply, [&](const Position& found, int found_score) {
    const auto [position, score, column] = present.at(found.folded_key());
    const Position image = position.mirrored();
    const bool is_right = found_score == score && book->probe(position) == Bounds::exactly(score) &&
                          book->probe(image) == Bounds::exactly(score) &&
                          book->stored_move(position).value().column == column &&
                          image.after(book->stored_move(image).value().column).folded_key() ==
                              position.after(column).folded_key();
    faults += is_right ? 0 : 1;
    ++listed;
  });
  CHECK(faults == 0);
  CHECK(listed == present.size());
  CHECK(book->info().sections[ply].entries == listed);
}

TEST_CASE("no damaged byte of a book by cost goes unseen, or gives a wrong answer", "[book]") {
  const std::string bytes = read_file(golden("v1-cost.book"));
  const auto sound = book_from(bytes);
  std::vector<Position> positions;
  for (int ply = 0; ply <= sound->deepest_ply(); ++ply)
    sound->for_each_entry(ply, [&](const Position& entry, int) { positions.push_back(entry); });
  REQUIRE(positions.size() > 20);

  std::size_t unseen = 0;
  std::size_t wrong = 0;
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    std::string damaged = bytes;
    damaged[place] = static_cast<char>(damaged[place] ^ 1 << place % 8);
    try {
      const auto book = book_from(damaged);
      for (const Position& position : positions)
        wrong += book->probe(position) != sound->probe(position) ? 1 : 0;
      book->check_integrity();
      ++unseen;
    } catch (const FileError&) {
    }
  }
  CHECK(unseen == 0);
  CHECK(wrong == 0);
  CHECK_MENTIONS(complaint<FileError>([&] { book_from(bytes + '\0'); }), "after its end");
}

TEST_CASE("a damaged ply is not listed in part", "[book]") {
  const Board board;
  Sampler sampler(board, {6, 6}, 1);
  std::vector<CostEntry> entries;
  while (entries.size() < 2000) entries.emplace_back(Position(board, sampler.next().value()), 0);
  CostBookWriter writer({{Position(board), 6}, 1});
  writer.set(6, entries);
  std::string bytes = writer.bytes();
  bytes.back() = static_cast<char>(bytes.back() ^ 1);
  std::size_t listed = 0;
  const auto count = [&](const Position&, int) { ++listed; };
  CHECK_THROWS_AS(for_each_entry(*book_from(bytes), {}, count, 6), FileError);
  CHECK(listed == 0);
}

}  // namespace
}  // namespace fourfold::core
