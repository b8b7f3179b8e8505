#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fourfold/export.h"
#include "fourfold/progress.hpp"

namespace fourfold::v1 {

/// Which game is played. A board is at least 4x4, with `width * (height + 1)` at most 128.
struct Size {
  int width = 7;
  int height = 6;
  int connect = 4;  ///< The stones in a row that win, from 3 to 6.

  bool operator==(const Size&) const = default;
};

/// The stones on a board. Columns count from 0 as numbers, and from 1 in text.
class FOURFOLD_EXPORT Position {
 public:
  /// The empty board.
  explicit Position(Size size = {});
  /// Moves such as `4453`, or a flat string: any spelling that `solve -p` takes.
  static Position parse(std::string_view text, Size size = {}, bool zero_based = false);
  /// Row by row from the top left: 0 is empty, 1 the first player's, and 2 or -1 the second's.
  static Position from_cells(std::span<const std::int8_t> cells, Size size = {});

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int stones() const;
  [[nodiscard]] bool is_over() const;
  /// 1 or 2 for the player who has made a line, and otherwise 0.
  [[nodiscard]] int winner() const;
  /// From the left; none once the game is over.
  [[nodiscard]] std::vector<int> legal_moves() const;

  /// Those that make a line, most central first.
  [[nodiscard]] std::vector<int> winning_moves() const;
  /// Those, and then the moves after which the opponent cannot win at once, with the most threats
  /// first and then the most central.
  [[nodiscard]] std::vector<int> non_losing_moves() const;
  /// Those, and then the rest: a good order in which to search.
  [[nodiscard]] std::vector<int> ordered_moves() const;

  [[nodiscard]] std::vector<int> heights() const;
  /// The empty cells that would give player 1 or 2 a line, as column and row from below.
  [[nodiscard]] std::vector<std::pair<int, int>> threats(int player) const;
  /// The score of the game in which both sides always play the first of their ordered moves.
  [[nodiscard]] int rollout() const;
  /// The plies until the game ends, if that is the score.
  [[nodiscard]] int plies_left(int score) const;

  [[nodiscard]] Position after(int column) const;
  [[nodiscard]] Position mirrored() const;

  /// As `from_cells` takes them, with 2 for the second player.
  [[nodiscard]] std::vector<std::int8_t> cells() const;
  /// The moves of some game that leads here, or else the flat string. `parse` reads it back.
  [[nodiscard]] std::string to_string() const;
  [[nodiscard]] std::string draw() const;

  /// A decimal number of up to 128 bits, which it shares with its mirror image and no other.
  [[nodiscard]] std::string key() const;
  /// As 0s and 1s: column by column from the left, bottom up, 10 for a stone of the first player,
  /// 11 for one of the second, and 0 to end the column.
  [[nodiscard]] std::string huffman_key() const;

  [[nodiscard]] std::size_t hash() const;
  bool operator==(const Position&) const = default;

 private:
  friend struct Access;

  Size size_;
  std::array<std::uint64_t, 4> bits_{};
};

/// As `Position::parse` reads each. If some board shows that the second player began, one whose
/// counts are equal must name the side to move.
FOURFOLD_EXPORT std::vector<Position> parse_positions(std::span<const std::string_view> texts,
                                                      Size size = {}, bool zero_based = false);

/// The columns of a game, from a list of moves in any spelling.
FOURFOLD_EXPORT std::vector<int> parse_moves(std::string_view text, Size size = {},
                                             bool zero_based = false);

/// Unfinished positions with that many stones, as `bookgen sample` draws them: distinct up to
/// mirror image, and with no win in one. There are fewer than `count` only if no more were found.
FOURFOLD_EXPORT std::vector<Position> random_positions(std::size_t count, int fewest_stones,
                                                       int most_stones, std::uint64_t seed = 1,
                                                       Size size = {},
                                                       const Observer& observer = {});

/// Every position of at most `ply` stones, finished games included, ply by ply.
FOURFOLD_EXPORT std::vector<Position> all_positions(int ply, Size size = {},
                                                    bool up_to_mirror = false,
                                                    const Observer& observer = {});
/// The same for those that follow from a root, which is the first.
FOURFOLD_EXPORT std::vector<Position> positions_after(const Position& root, int ply,
                                                      bool up_to_mirror = false,
                                                      const Observer& observer = {});

}  // namespace fourfold::v1

template <>
struct std::hash<fourfold::v1::Position> {
  std::size_t operator()(const fourfold::v1::Position& position) const { return position.hash(); }
};
