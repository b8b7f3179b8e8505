#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "books/book/book.hpp"
#include "books/book/ply_keys.hpp"
#include "plumbing/base/progress.hpp"

namespace fourfold::core {

/// Positions of one ply, finished games included, in the order of their keys.
class Level {
 public:
  Level(Board board, int ply, KeyList keys);

  [[nodiscard]] int ply() const { return ply_; }
  [[nodiscard]] std::size_t size() const { return scores_.size(); }
  [[nodiscard]] const KeyList& keys() const { return keys_; }
  [[nodiscard]] Position position(std::size_t index) const {
    return from_huffman_key(board_, ply_, keys_[index]);
  }
  /// Where a position of this ply, or its mirror image, is.
  [[nodiscard]] std::optional<std::size_t> find(const Position& position) const {
    return keys_.find(folded_huffman_key(position));
  }

  [[nodiscard]] std::optional<int> score(std::size_t index) const {
    return scores_[index] == 0 ? std::nullopt : std::optional(scores_[index] - kBias);
  }
  void set_score(std::size_t index, int score) {
    scores_[index] = static_cast<std::uint8_t>(score + kBias);
  }
  /// Sets a score unless a higher one is set. Threads may do so for one position at once.
  void raise_score(std::size_t index, int score);

 private:
  static constexpr int kBias = 128;

  Board board_;
  int ply_;
  KeyList keys_;
  std::vector<std::uint8_t> scores_;  // 0 while unknown.
};

/// What a pass over all positions may use.
struct Resources {
  int threads = 1;
  std::size_t memory = usable_memory();
  Observer observer = ignore_progress;
};

constexpr Cause kTooManyPositions{"too many positions"};

/// The bytes that a Level takes for so many positions of a ply.
double memory_for(const PlyKeys& keys, double positions);
/// The same for all of a book's plies.
double memory_for(const Coverage& coverage, Mirrors mirrors = Mirrors::kFolded);
/// Throws MemoryError unless the resources have that many bytes for the positions up to `ply`.
void require_room(double bytes, int ply, const Resources& resources);

/// Lists ranges of a ply on all threads, and hands the keys over in rising order, a few at a time.
void stream_keys(const PlyKeys& keys, const std::vector<KeyRange>& ranges,
                 const Resources& resources, const std::function<void(const KeyList&)>& take);

/// The positions in rising ranges of a ply, with no scores yet.
Level walk(const PlyKeys& keys, const std::vector<KeyRange>& ranges, const Resources& resources);

/// Every position that the book covers, a level for each ply from the first, with no scores yet.
/// Throws MemoryError at once if they would not fit.
std::vector<Level> walk(const Coverage& coverage, const Resources& resources,
                        Mirrors mirrors = Mirrors::kFolded);

/// What is known of a position's moves.
struct Replies {
  std::int8_t best = INT8_MIN;
  std::int8_t known = 0;

  /// Takes in those moves that have a score in the level.
  void add(const Position& position, const Level& children);
  /// The position's score, if all its moves are known. The mover must have no win at once.
  [[nodiscard]] std::optional<int> score(const Position& position) const;
};

/// A position's score by the rules, or else from its children in the next level, which may be null.
/// Nothing if one of them is missing or has no score.
std::optional<int> minimax(const Position& position, const Level* children, bool weak);

/// Gives each position that has no score yet the one that `minimax` finds.
void back_up(Level& level, const Level* children, bool weak, const Resources& resources);
/// The same for all levels, from the deepest up.
void back_up(std::vector<Level>& levels, bool weak, const Resources& resources);

}  // namespace fourfold::core
