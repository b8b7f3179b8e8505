#include "books/book/walk.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

/// Enough that threads seldom wait for the last segment of a round.
constexpr std::size_t kSegmentsPerThread = 16;

}  // namespace

Level::Level(Board board, int ply, KeyList keys)
    : board_(board), ply_(ply), keys_(std::move(keys)), scores_(keys_.size()) {}

void Level::raise_score(std::size_t index, int score) {
  const std::atomic_ref stored(scores_[index]);
  const auto raised = static_cast<std::uint8_t>(score + kBias);
  std::uint8_t seen = stored.load(std::memory_order_relaxed);
  while (seen < raised && !stored.compare_exchange_weak(seen, raised, std::memory_order_relaxed)) {
  }
}

double memory_for(const PlyKeys& keys, double positions) {
  return positions * static_cast<double>(KeyList::bytes_per_key(keys.key_bits()) + 1);
}

double memory_for(const Coverage& coverage, Mirrors mirrors) {
  double bytes = 0;
  for (int ply = coverage.first_ply(); ply <= coverage.ply; ++ply) {
    const PlyKeys keys(coverage, ply, mirrors);
    bytes += memory_for(keys, keys.estimated_size());
  }
  return bytes;
}

void require_room(double bytes, int ply, const Resources& resources) {
  const auto available = static_cast<double>(resources.memory);
  if (bytes <= available) return;
  throw MemoryError(
      fmt::format("the positions up to ply {} need about {} of memory, and {} is available", ply,
                  describe_size(bytes), describe_size(available)),
      kTooManyPositions);
}

void stream_keys(const PlyKeys& keys, const std::vector<KeyRange>& ranges,
                 const Resources& resources, const std::function<void(const KeyList&)>& take) {
  std::vector<KeyRange> segments;
  for (const KeyRange& range : ranges) {
    const std::vector<KeyRange> more = keys.segments(range);
    segments.insert(segments.end(), more.begin(), more.end());
  }
  const std::string stage = fmt::format("walking ply {}", keys.ply());
  const std::size_t round = kSegmentsPerThread * resources.threads;
  for (std::size_t first = 0; first < segments.size(); first += round) {
    std::vector lists(std::min(round, segments.size() - first), KeyList(keys.key_bits()));
    for_each_index(
        stage, lists.size(), resources.threads,
        [&](const Progress& progress) {
          resources.observer({stage, first + progress.done, segments.size()});
        },
        [&](std::size_t index, const ThreadContext& /*context*/) {
          lists[index] = keys.list(segments[first + index]);
        });
    for (const KeyList& list : lists) take(list);
  }
}

Level walk(const PlyKeys& keys, const std::vector<KeyRange>& ranges, const Resources& resources) {
  double expected = 0;
  for (const KeyRange& range : ranges) expected += keys.estimated_size(range);
  KeyList all(keys.key_bits());
  // Room that is never touched costs nothing, while growing would hold the keys twice.
  all.reserve(static_cast<std::size_t>(1.25 * expected));
  stream_keys(keys, ranges, resources, [&](const KeyList& more) { all.add(more); });
  return {keys.board(), keys.ply(), std::move(all)};
}

std::vector<Level> walk(const Coverage& coverage, const Resources& resources, Mirrors mirrors) {
  require_room(memory_for(coverage, mirrors), coverage.ply, resources);
  std::vector<Level> levels;
  for (int ply = coverage.first_ply(); ply <= coverage.ply; ++ply) {
    const PlyKeys keys(coverage, ply, mirrors);
    levels.push_back(walk(keys, {keys.everything()}, resources));
  }
  return levels;
}

void Replies::add(const Position& position, const Level& children) {
  const KeyList& keys = children.keys();
  if (keys.size() == 0) return;
  // It is used again, as clearing it would cost as much as the rest.
  thread_local std::array<HuffmanKey, Board::kMaxWidth> sought;
  std::array<std::size_t, Board::kMaxWidth> places;
  std::size_t moves = 0;
  for (int column = 0; column < position.board().width(); ++column) {
    if (!position.has_room(column)) continue;
    sought[moves] = folded_huffman_key(position.after(column));
    if (keys[0] <= sought[moves] && sought[moves] <= keys[keys.size() - 1]) ++moves;
  }
  keys.count_below({sought.data(), moves}, {places.data(), moves});
  for (std::size_t move = 0; move < moves; ++move) {
    const auto reply = children.score(places[move]);
    if (!reply || keys[places[move]] != sought[move]) continue;
    best = std::max(best, static_cast<std::int8_t>(-*reply));
    ++known;
  }
}

std::optional<int> Replies::score(const Position& position) const {
  // Only the last cell can end the game here.
  if (position.empty_cells() == 1) return 0;
  const Board board = position.board();
  const int moves = count_bits((position.occupied() + board.bottom_row()) & board.all_cells());
  return known == moves ? std::optional<int>(best) : std::nullopt;
}

std::optional<int> minimax(const Position& position, const Level* children, bool weak) {
  if (const auto score = immediate_score(position)) return weak ? outcome_of(*score) : *score;
  if (children == nullptr) return std::nullopt;
  Replies replies;
  replies.add(position, *children);
  return replies.score(position);
}

void back_up(Level& level, const Level* children, bool weak, const Resources& resources) {
  for_each_range(fmt::format("backing up ply {}", level.ply()), level.size(), 4096,
                 resources.threads, resources.observer, [&](std::size_t first, std::size_t end) {
                   for (std::size_t index = first; index < end; ++index) {
                     if (level.score(index)) continue;
                     if (const auto score = minimax(level.position(index), children, weak))
                       level.set_score(index, *score);
                   }
                 });
}

void back_up(std::vector<Level>& levels, bool weak, const Resources& resources) {
  const Level* children = nullptr;
  for (auto level = levels.rbegin(); level != levels.rend(); children = &*level++)
    back_up(*level, children, weak, resources);
}

}  // namespace fourfold::core
