#include "books/bookgen/table_import.hpp"

#include <map>

#include "books/book/writer.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr char kUnknownMove = -1;
constexpr std::size_t kSpotChecks = 32;
constexpr double kSpotCheckSeconds = 2;

/// Finds which rows follow from a position, and how deep they do so without a gap.
class RowCover {
 public:
  RowCover(const std::vector<Level>& given, const Resources& resources)
      : given_(given), resources_(resources) {
    for (const Level& level : given) is_covered_.emplace_back(level.size());
  }

  [[nodiscard]] bool has(int ply, const HuffmanKey& row, std::size_t guess) const {
    return is_covered_[ply][given_[ply].keys().find(row, guess).value()];
  }

  /// It counts those rows as covered. That does no harm if the root is then not taken, since it
  /// reaches only plies that have been dealt with.
  int depth_from(const Position& root) {
    const auto [known, is_new] = depths_.emplace(root.folded_key(), root.stones() - 1);
    int& depth = known->second;
    if (is_new) walked_.clear();
    while (is_new && std::cmp_less(depth + 1, given_.size()) && cover_rows(root, depth + 1))
      ++depth;
    return depth;
  }

  /// What a walk from the latest root would give.
  std::vector<Level> take_walked() { return std::move(walked_); }

 private:
  /// Does nothing and returns false if a position is missing that the rules do not score.
  bool cover_rows(const Position& root, int ply) {
    const PlyKeys keys({root, ply}, ply);
    const KeyList& rows = given_[ply].keys();
    KeyList all(keys.key_bits());
    std::vector<std::pair<std::size_t, std::size_t>> found{{0, 0}};  // Runs of rows.
    for (const KeyRange& segment : keys.segments(keys.everything())) {
      resources_.observer({"finding the roots", depths_.size(), 0});
      const Level level(root.board(), ply, keys.list(segment));
      for (std::size_t index = 0; index < level.size(); ++index) {
        const auto row = rows.find(level.keys()[index], found.back().second);
        if (!row && !immediate_score(level.position(index))) return false;
        if (row && *row != found.back().second) found.emplace_back(*row, *row);
        if (row) ++found.back().second;
      }
      all.add(level.keys());
    }
    for (const auto& [first, end] : found) {
      for (std::size_t row = first; row < end; ++row) is_covered_[ply][row] = true;
    }
    walked_.emplace_back(root.board(), ply, std::move(all));
    return true;
  }

  const std::vector<Level>& given_;
  const Resources& resources_;
  std::vector<std::vector<bool>> is_covered_;
  std::map<Bits, int> depths_;
  std::vector<Level> walked_;
};

[[noreturn]] void refuse_row(const Position& position, int score, const char* judge) {
  throw InputError(fmt::format("the row of {} has {}, which {} on {} rules out",
                               format_position(position), score, judge, position.board().name()),
                   kRowsOfOtherBoard);
}

/// The rows do not name their board, and those of a lower one can pass every other test.
void spot_check(const Level& level, bool weak, Solver& solver) {
  Budget budget{.seconds = kSpotCheckSeconds};
  for (std::size_t index = 0; index < level.size(); index += level.size() / kSpotChecks + 1) {
    const Bounds proven = solver.solve(level.position(index), {.weak = weak}, budget);
    const int score = level.score(index).value();
    if (!(weak ? proven.weak() : proven).contains(score))
      refuse_row(level.position(index), score, "a search");
  }
}

}  // namespace

void TableImport::add(const Position& position, const Moves& moves, int score, bool weak) {
  if (weak_.value_or(weak) != weak) throw InputError("some rows have scores and others outcomes");
  weak_ = weak;
  const Bounds possible = possible_scores(position);
  if (!(weak ? possible.weak() : possible).contains(score))
    refuse_row(position, score, "its number of stones");
  if (position.is_over()) return;
  // The last ply has only finished games, and so no rows.
  const int ply = position.stones();
  while (std::cmp_less_equal(rows_.size(), position.empty_cells() == 1 ? ply + 1 : ply))
    rows_.push_back({KeyList(HuffmanKey::length(board_, static_cast<int>(rows_.size())))});
  Rows& rows = rows_[ply];
  rows.keys.add(folded_huffman_key(position));
  rows.scores.push_back(static_cast<std::int8_t>(score));
  for (int move = 0; move < ply; ++move)
    rows.lines += moves.empty() ? kUnknownMove : static_cast<char>(moves[move]);
}

std::string TableImport::finish(Solver& solver, const Resources& resources) {
  if (rows_.empty()) throw InputError("there is no row with an unfinished position");
  std::vector<Level> given;
  while (given.size() < rows_.size()) given.push_back(sorted(static_cast<int>(given.size())));
  const bool weak = weak_.value();
  spot_check(given[given.size() - (given.back().size() == 0 ? 2 : 1)], weak, solver);

  std::vector<Level> levels;
  std::vector<Root> roots = find_roots(given, resources, levels);
  rows_.clear();
  const bool is_walked = roots.size() == 1;
  const Coverage coverage(std::move(roots), weak);
  if (!is_walked) levels = walk(coverage, resources);
  const Level* children = nullptr;
  for (auto level = levels.rbegin(); level != levels.rend(); children = &*level++) {
    back_up(*level, children, weak, resources);
    const Level& rows = given[level->ply()];
    for (std::size_t row = 0, index = 0; row < rows.size(); ++row) {
      index = level->keys().find(rows.keys()[row], index + 1).value();
      const int score = rows.score(row).value();
      if (level->score(index).value_or(score) != score)
        refuse_row(rows.position(row), score, "minimax");
      level->set_score(index, score);
    }
  }
  return encode_book(coverage, levels, Origin::kSolved, resources);
}

Level TableImport::sorted(int ply) const {
  const Rows& rows = rows_[ply];
  KeyList keys = rows.keys;
  keys.sort();
  Level level(board_, ply, std::move(keys));
  for (std::size_t row = 0; row < rows.scores.size(); ++row) {
    const std::size_t index = level.keys().find(rows.keys[row], row).value();
    if (level.score(index).value_or(rows.scores[row]) != rows.scores[row]) {
      throw InputError(fmt::format("two rows give different scores for {} or its mirror image",
                                   format_position(level.position(index))));
    }
    level.set_score(index, rows.scores[row]);
  }
  return level;
}

std::vector<Root> TableImport::find_roots(const std::vector<Level>& given,
                                          const Resources& resources,
                                          std::vector<Level>& of_last_root) const {
  RowCover cover(given, resources);
  std::vector<Root> roots;
  for (const Level& level : given) {
    const Rows& rows = rows_[level.ply()];
    for (std::size_t row = 0; row < rows.scores.size(); ++row) {
      if (cover.has(level.ply(), rows.keys[row], row)) continue;
      const Position position = from_huffman_key(board_, level.ply(), rows.keys[row]);
      const std::string line = rows.lines.substr(row * level.ply(), level.ply());
      Root root{line.starts_with(kUnknownMove) ? position : Position(board_)};
      while ((root.ply = cover.depth_from(root.position)) < level.ply())
        root.position.play(
            root.moves.emplace_back(static_cast<unsigned char>(line[root.moves.size()])));
      roots.push_back(std::move(root));
      if (roots.size() > Coverage::kMostRoots)
        throw InputError("the rows have too many gaps for a book", kRowsOfOtherBoard);
    }
  }
  of_last_root = cover.take_walked();
  return roots;
}

}  // namespace fourfold::core
