#pragma once

#include <optional>
#include <vector>

#include "books/book/arrangements.hpp"
#include "books/book/coverage.hpp"
#include "books/book/key_list.hpp"

namespace fourfold::core {

enum class Mirrors { kFolded, kApart };

/// The positions that a book covers at one ply, finished games included. It holds none of them,
/// but lists any range of their keys without the rest and without the plies before. That is how
/// threads and shards divide a walk. Any number of threads may use it at once.
class PlyKeys {
 public:
  /// Draws a seeded sample, which is the same on every machine.
  PlyKeys(const Coverage& coverage, int ply, Mirrors mirrors = Mirrors::kFolded);

  [[nodiscard]] Board board() const { return board_; }
  [[nodiscard]] int ply() const { return ply_; }
  [[nodiscard]] int key_bits() const { return HuffmanKey::length(board_, ply_); }
  [[nodiscard]] KeyRange everything() const { return KeyRange::everything(key_bits()); }

  /// How many there are by the sample, or an upper limit for a ply too vast to have one.
  [[nodiscard]] double estimated_size() const { return estimated_size_; }
  [[nodiscard]] double estimated_size(const KeyRange& range) const;
  /// Some of the keys, chosen at random and in random order.
  [[nodiscard]] const std::vector<HuffmanKey>& sample() const { return sample_; }

  /// The keys of a range, or its first `most`.
  [[nodiscard]] KeyList list(const KeyRange& range, std::size_t most = SIZE_MAX) const;
  /// Cuts a range into segments that are about equal and quick to list.
  [[nodiscard]] std::vector<KeyRange> segments(const KeyRange& range) const;
  /// The key below which lie about `share` in `shares` of the positions. It lists one segment.
  [[nodiscard]] HuffmanKey cut(std::uint64_t share, std::uint64_t shares) const;

 private:
  [[nodiscard]] std::optional<HuffmanKey> key_if_covered(const Arrangements& source,
                                                         const Position& position) const;
  void draw_sample(const std::vector<double>& totals, std::size_t attempts);

  Board board_;
  int ply_;
  Mirrors mirrors_;
  std::vector<Arrangements> sources_;  // One for each root and, if folded, its mirror image.
  double estimated_size_ = 0;
  std::vector<HuffmanKey> sample_;
  std::vector<HuffmanKey> cuts_;  // Between the segments.
};

}  // namespace fourfold::core
