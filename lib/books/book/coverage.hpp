#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/connect4/position.hpp"

namespace fourfold::core {

/// A position from which a book starts. It stands for its mirror image too.
struct Root {
  Position position;
  int ply = 0;  ///< The book covers what follows from it, up to this many stones.
  /// The game that leads to it, as the user gave it. Left empty, a Coverage looks for one.
  Moves moves;
};

/// Which positions a book is about, and what it says of them.
struct Coverage {
  static constexpr std::size_t kMostRoots = 10000;

  Coverage(const Position& root, int deepest_ply, bool only_outcomes = false)
      : Coverage({{root, deepest_ply, {}}}, only_outcomes) {}
  /// Drops the roots that others cover. Throws InputError for none, or too many.
  Coverage(std::vector<Root> any_roots, bool only_outcomes);

  [[nodiscard]] Board board() const { return roots.front().position.board(); }
  [[nodiscard]] int first_ply() const { return roots.front().position.stones(); }
  /// Whether it covers every position of the board up to its ply.
  [[nodiscard]] bool is_whole() const { return roots.size() == 1 && first_ply() == 0; }
  /// The same with no position of more stones. Throws InputError if that leaves nothing.
  [[nodiscard]] Coverage up_to(int stones) const;
  /// Such as "an exact 7x6 book to ply 12 from the start".
  [[nodiscard]] std::string describe() const;
  /// Equal if they cover the same, however their roots are turned or spelled.
  bool operator==(const Coverage& other) const;

  std::vector<Root> roots;  ///< By stones, and then by key.
  int ply = 0;              ///< The deepest of any root.
  bool weak = false;
};

enum class Sides { kFirst = 1, kSecond = 2, kBoth = 3 };

/// Whether the side that moves after so many stones is among them.
constexpr bool is_to_move(Sides sides, int stones) {
  return (static_cast<int>(sides) >> (stones % 2) & 1) != 0;
}

/// Each of them alone.
std::vector<Sides> each_of(Sides sides);
/// Such as "the first player".
std::string_view describe(Sides sides);

/// A game that starts with one of the roots' moves, and leads to the position or its mirror image.
std::optional<Moves> find_line(const Coverage& coverage, const Position& position);

}  // namespace fourfold::core
