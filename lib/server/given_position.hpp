#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "records/read_options.hpp"
#include "records/record.hpp"

namespace fourfold::core {

/// One position of a request.
struct GivenPosition {
  RawRecord raw;
  Record record;               ///< With the cause, if the position is refused.
  std::string account;         ///< How it was read, if its layout had to be worked out.
  std::optional<Moves> moves;  ///< If it was given as moves.
};

/// Reads a line as `solve -p` does, and anything else as a file that holds one position.
GivenPosition read_given_position(std::string_view text, const ReadOptions& options);

}  // namespace fourfold::core
