#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "connect4/position.hpp"

namespace fourfold {

/// How to read what a file leaves open.
struct Dialect {
  Board board;
  bool zero_based = false;
  bool bottom_row_first = false;
  std::optional<bool>
      has_scores;  ///< Whether lines end with a score; left out, each line shows it.
};

/// One of the user's other columns or keys.
struct Extra {
  std::string name;
  std::string value;
  bool is_json = false;  ///< The value is JSON text, not a string.
};

/// One position's part of the input, found but not yet understood. Finding is quick and must go in
/// order; understanding can be left to any thread.
struct RawRecord {
  enum class Form {
    kLine,      ///< A position in any spelling, and perhaps a score.
    kPosition,  ///< A position alone.
    kCells,     ///< A flat string that the reader has put together.
    kUciCells,  ///< The same, known to have its top row first.
  };

  std::uint64_t line = 0;
  Form form = Form::kLine;
  std::string text;
  bool scores_are_weak = false;
  std::vector<Extra> extras;
  std::string error;
};

struct KnownScore {
  int value = 0;
  bool weak = false;

  bool operator==(const KnownScore&) const = default;
};

struct Record {
  std::string text;  ///< The position as the output shows it, which is also valid input.
  Position position;
  bool is_move_list = false;
  std::optional<KnownScore> known;
  std::string error;  ///< Why the record is refused; empty if it is not.
};

/// Fills `record`, reusing its memory. Bad input is reported in `record.error`.
void interpret(const RawRecord& raw, const Dialect& dialect, Record& record);

/// The position's own text within a raw record, without quotes or a score.
std::string_view position_text(const RawRecord& raw, const Dialect& dialect);

}  // namespace fourfold
