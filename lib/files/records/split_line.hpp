#pragma once

// The grammar of a line: a position, and perhaps a label such as its score.

#include <string_view>

#include "files/records/layout.hpp"

namespace fourfold::core {

struct SplitLine {
  /// What the line ends with.
  enum class End {
    kNothing,         ///< `4453`
    kLabel,           ///< `4453 -2` or `4 4 +3`, where it can be no move.
    kSecondWord,      ///< `7 2`
    kLastOfList,      ///< `4 4 5 3`
    kLoneNumber,      ///< `1`, a move or what is left of the next.
    kIndentedNumber,  ///< ` 1`, the empty board and its score in Pons's files.
    kSuspect,         ///< `44 53`, which is no score and may be more of the position.
  };

  std::string_view whole;
  End end = End::kNothing;
  std::string_view head;
  std::string_view label;

  [[nodiscard]] bool has_label(LineScores rule) const;
  [[nodiscard]] std::string_view position(LineScores rule) const {
    return has_label(rule) ? head : whole;
  }
};

SplitLine split_line(std::string_view line, Board board);

/// `-3..5`, `~4` or `?`, which solve prints where it has no exact score.
bool is_inexact_score(std::string_view text);

}  // namespace fourfold::core
