#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/progress.hpp"
#include "book/book.hpp"
#include "book/key_list.hpp"

namespace fourfold {

/// The positions of one ply, finished games included, in the order of their keys.
class Level {
 public:
  Level(Board board, int ply, KeyList keys);

  [[nodiscard]] int ply() const { return ply_; }
  [[nodiscard]] std::size_t size() const { return scores_.size(); }
  [[nodiscard]] const KeyList& keys() const { return keys_; }
  [[nodiscard]] Position position(std::size_t index) const {
    return from_huffman_key(board_, ply_, keys_[index]);
  }

  [[nodiscard]] std::optional<int> score(std::size_t index) const {
    return scores_[index] == 0 ? std::nullopt : std::optional(scores_[index] - kBias);
  }
  void set_score(std::size_t index, int score) {
    scores_[index] = static_cast<std::uint8_t>(score + kBias);
  }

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

enum class Mirrors { kFolded, kApart };

/// Every position that the book covers, a level for each ply from the root's, with no scores yet.
/// Throws MemoryError, early, if the levels and the making of a book from them would not fit.
std::vector<Level> walk(const Coverage& coverage, const Resources& resources,
                        Mirrors mirrors = Mirrors::kFolded);

/// The memory that the levels and the making of a book from them take at the peak.
double peak_memory(const Coverage& coverage, const std::vector<Level>& levels);

/// A position's score by the rules, or else from its children in the next level, which may be null.
/// Nothing if one of them has no score.
std::optional<int> minimax(const Position& position, const Level* children, bool weak);

/// Scores, by the rules and by minimax from the deepest level up, every position that has no score
/// yet and whose children settle it.
void back_up(std::vector<Level>& levels, bool weak, const Resources& resources);

}  // namespace fourfold
