#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "connect4/position.hpp"
#include "records/layout.hpp"

namespace fourfold::core {

/// A column of a table, or a key of an object.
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
    kCells,     ///< The values of a board, which the reader has put together.
    kRow,       ///< The fields of a table, with the position still among them.
    kObject,    ///< The same for JSON, where an empty string is the empty board.
  };

  std::uint64_t line = 0;
  Form form = Form::kLine;
  std::string text;
  bool scores_are_weak = false;
  std::vector<Extra> extras;
  std::vector<Extra> settings;  ///< What the file says around the row, which is not carried along.
  std::string error;

  /// Keeps the memory.
  void clear();
  [[nodiscard]] std::size_t bytes() const;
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
  std::string error;  ///< Why the record is refused, with the dialect's remedy; empty if it is not.
  Cause cause;
};

/// Fills `record`, reusing its memory. Bad input is reported in `record.error`.
void interpret(const RawRecord& raw, const Dialect& dialect, Record& record);

/// Whether some layout would read the text as a position.
bool holds_position(std::string_view text, RawRecord::Form form, BoardSize board);

}  // namespace fourfold::core
