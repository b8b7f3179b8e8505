#pragma once

#include <array>
#include <functional>
#include <vector>

#include "game/connect4/huffman.hpp"
#include "plumbing/base/random.hpp"

namespace fourfold::core {

/// The keys from `first` up to, but without, `end`.
struct KeyRange {
  HuffmanKey first;
  HuffmanKey end;

  /// All keys of a length. A key ends with a 0, so none is lost by stopping at all ones.
  static KeyRange everything(int key_bits);
  bool operator==(const KeyRange&) const = default;
};

/// The ways to stack stones on a root until it has `ply` of them, with the right number for each
/// side. They include every position that follows from the root, and others that no game reaches.
class Arrangements {
 public:
  Arrangements(const Position& root, int ply);

  [[nodiscard]] const Position& root() const { return root_; }
  [[nodiscard]] double count() const;
  /// Each is equally likely.
  [[nodiscard]] Position draw(Random& random) const;
  /// Visits those of a range in key order, until told false. It may pass over one that has a line
  /// which the last move cannot have made.
  void visit(const KeyRange& range, const std::function<bool(const Position&)>& take) const;

 private:
  class Visit;

  [[nodiscard]] int room_in(int column) const;

  Position root_;
  int ply_;
  std::array<int, 2> to_add_;  // Stones of the first player, and of the second.
  /// By column and number of stones: the ways to share them among that column and those after it.
  std::vector<std::vector<double>> stackings_;
};

/// From 0 up to 1, the same on every machine.
double random_share(Random& random);

}  // namespace fourfold::core
