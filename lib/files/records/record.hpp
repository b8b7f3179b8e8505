#pragma once

#include <cstdint>
#include <span>

#include "files/formats/cell.hpp"
#include "game/connect4/position.hpp"
#include "plumbing/base/error.hpp"

namespace fourfold::core {

struct KnownScore {
  int value = 0;
  bool weak = false;

  bool operator==(const KnownScore&) const = default;
};

/// What tells who is to move.
enum class Turn {
  kCertain,      ///< The moves, the layout as given, or the first symbol's extra stone.
  kNamed,        ///< A column.
  kSecondAhead,  ///< The second symbol's extra stone, so the first does not always begin.
  kConvention,   ///< The counts are equal, and the first symbol is taken to begin.
};

/// For a list of positions that were read one by one. If the second player is ahead in one, those
/// that were read as if the first always began are refused.
void refuse_mixed_beginners(
    std::span<const Turn> turns,
    const std::function<void(std::size_t index, const char* cause)>& refuse);

/// One row of the input: a position, or a refusal.
struct Record {
  std::string text;  ///< The position as the output shows it, which is also valid input.
  Position position;
  bool is_move_list = false;
  bool zero_based = false;
  Turn turn = Turn::kCertain;
  bool second_began = false;  ///< In a board, the second symbol's stones are the first player's.
  std::optional<KnownScore> known;
  std::vector<Cell> extras;  ///< The row's other columns.

  std::string_view source;  ///< The name of its file.
  std::uint64_t line = 0;
  std::string error;         ///< Why it is refused, with any remedy; empty if it is not.
  bool ends_file = false;    ///< The refusal is also of all the rows after it.
  bool casts_doubt = false;  ///< And the rows before it may have been misread.

  /// The user's own order where there is one, else that of some game if one is found.
  [[nodiscard]] std::optional<Moves> moves() const;
  /// `file:line: cause`.
  [[nodiscard]] std::string refusal() const;
  /// `line 7: cause`, as it stands in the output.
  [[nodiscard]] std::string note() const;
};

}  // namespace fourfold::core
