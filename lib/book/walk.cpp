#include "book/walk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/error.hpp"
#include "jobs/parallel.hpp"

namespace fourfold {
namespace {

/// From a level this large, growth is steady enough to forecast the rest.
constexpr std::size_t kTellingLevel = 50000;

/// For each number of stones added to the root, the ways to stack and colour them.
std::vector<double> count_arrangements(const Coverage& coverage) {
  const Board board = coverage.board();
  std::vector<double> ways(coverage.ply - coverage.root.stones() + 1);
  ways[0] = 1;
  for (int column = 0; column < board.width(); ++column) {
    const int room = count_bits(board.column_cells(column) & ~coverage.root.occupied());
    for (int stones = static_cast<int>(ways.size()) - 1; stones > 0; --stones) {
      for (int here = 1; here <= std::min(room, stones); ++here)
        ways[stones] += ways[stones - here];
    }
  }
  double colourings = 1;
  for (std::size_t stones = 1; stones < ways.size(); ++stones) {
    const std::size_t larger_half = (stones + 1) / 2;
    colourings *= static_cast<double>(stones) / static_cast<double>(larger_half);
    ways[stones] *= colourings;
  }
  return ways;
}

std::vector<double> sizes_of(const std::vector<Level>& levels) {
  std::vector<double> sizes;
  sizes.reserve(levels.size());
  for (const Level& level : levels) sizes.push_back(static_cast<double>(level.size()));
  return sizes;
}

/// The sizes of all levels: those so far, then a forecast. The share of arrangements that a game
/// can reach falls from ply to ply, and ever faster.
std::vector<double> forecast_sizes(const Coverage& coverage, const std::vector<Level>& levels) {
  constexpr double kQuickening = 0.995;
  const std::vector<double> arrangements = count_arrangements(coverage);
  std::vector<double> sizes = sizes_of(levels);
  const auto share = [&](std::size_t level) { return sizes[level] / arrangements[level]; };
  const std::size_t last = sizes.size() - 1;
  double decay = std::min(1.0, std::sqrt(share(last) / share(last - 2)));
  while (sizes.size() < arrangements.size()) {
    decay *= kQuickening;
    sizes.push_back(arrangements[sizes.size()] * share(sizes.size() - 1) * decay);
  }
  return sizes;
}

/// Each position has a key and a score. The largest level also needs as much as its keys again
/// while it grows, and later a place in the schedule for each position.
double peak_memory(const Coverage& coverage, const std::vector<double>& sizes) {
  double kept = 0;
  double passing = 0;
  int ply = coverage.root.stones();
  for (const double size : sizes) {
    const auto key_bytes = KeyList::bytes_per_key(HuffmanKey::length(coverage.board(), ply++));
    kept += size * static_cast<double>(key_bytes + 1);
    passing = std::max(passing, size * static_cast<double>(key_bytes + 8));
  }
  return kept + passing;
}

void require_room(const Coverage& coverage, const std::vector<Level>& levels, std::size_t memory) {
  if (levels.back().size() < kTellingLevel) return;
  const double needed = peak_memory(coverage, forecast_sizes(coverage, levels));
  if (needed > static_cast<double>(memory)) {
    throw MemoryError(fmt::format(
        "the positions up to ply {} need about {} of memory, and {} is available; lower --ply, or "
        "take a part with --from",
        coverage.ply, describe_size(needed), describe_size(static_cast<double>(memory))));
  }
}

HuffmanKey key_of(const Position& position, Mirrors mirrors) {
  return mirrors == Mirrors::kFolded ? folded_huffman_key(position) : huffman_key(position);
}

Level next_level(Board board, const Level& parents, Mirrors mirrors, const Resources& resources) {
  const int ply = parents.ply() + 1;
  KeyList keys(HuffmanKey::length(board, ply));
  std::mutex merging;
  // Each merge passes over all keys so far, so the runs are few; each is also a passing copy.
  const std::size_t grain =
      std::max<std::size_t>(parents.size() / 32 / (1 + resources.threads / 8), 4096);
  for_each_range(fmt::format("walking to ply {}", ply), parents.size(), grain, resources.threads,
                 resources.observer, [&](std::size_t first, std::size_t end) {
                   KeyList children(HuffmanKey::length(board, ply));
                   for (std::size_t index = first; index < end; ++index) {
                     const Position parent = parents.position(index);
                     if (parent.is_lost()) continue;
                     for (int column = 0; column < board.width(); ++column) {
                       if (parent.has_room(column))
                         children.add(key_of(parent.after(column), mirrors));
                     }
                   }
                   children.sort();
                   const std::lock_guard lock(merging);
                   keys.merge(children);
                 });
  keys.shrink_to_fit();
  return {board, ply, std::move(keys)};
}

}  // namespace

Level::Level(Board board, int ply, KeyList keys)
    : board_(board), ply_(ply), keys_(std::move(keys)), scores_(keys_.size()) {}

std::vector<Level> walk(const Coverage& coverage, const Resources& resources, Mirrors mirrors) {
  const Board board = coverage.board();
  KeyList root(HuffmanKey::length(board, coverage.root.stones()));
  root.add(key_of(coverage.root, mirrors));
  std::vector<Level> levels;
  levels.emplace_back(board, coverage.root.stones(), std::move(root));
  while (levels.back().ply() < coverage.ply) {
    require_room(coverage, levels, resources.memory);
    levels.push_back(next_level(board, levels.back(), mirrors, resources));
  }
  return levels;
}

double peak_memory(const Coverage& coverage, const std::vector<Level>& levels) {
  return peak_memory(coverage, sizes_of(levels));
}

std::optional<int> minimax(const Position& position, const Level* children, bool weak) {
  if (const auto score = immediate_score(position)) return weak ? outcome_of(*score) : *score;
  if (children == nullptr) return std::nullopt;
  int best = -kInfiniteScore;
  for (int column = 0; column < position.board().width(); ++column) {
    if (!position.has_room(column)) continue;
    const Position child = position.after(column);
    // Only the last cell can end the game here, since the mover has no win.
    const auto reply = child.empty_cells() == 0
                           ? 0
                           : children->score(children->keys().index_of(folded_huffman_key(child)));
    if (!reply) return std::nullopt;
    best = std::max(best, -*reply);
  }
  return best;
}

void back_up(std::vector<Level>& levels, bool weak, const Resources& resources) {
  const Level* children = nullptr;
  for (auto level = levels.rbegin(); level != levels.rend(); children = &*level++) {
    for_each_range(fmt::format("backing up ply {}", level->ply()), level->size(), 4096,
                   resources.threads, resources.observer, [&](std::size_t first, std::size_t end) {
                     for (std::size_t index = first; index < end; ++index) {
                       if (level->score(index)) continue;
                       if (const auto score = minimax(level->position(index), children, weak)) {
                         level->set_score(index, *score);
                       }
                     }
                   });
  }
}

}  // namespace fourfold
