#pragma once

#include "files/containers/container.hpp"
#include "files/formats/json.hpp"

namespace fourfold::core {

/// What the first bytes of a file say about its container.
struct FileStart {
  /// kLines stands for any text that is neither ARFF nor JSON, and kJsonLines for JSON whose first
  /// value is on one line.
  InputFormat format = InputFormat::kLines;
  std::vector<ArrayShape> arrays;
  ParsedJson first_value;
  std::string first_line;  ///< After any comments.
};

/// Throws InputError for a kind of file that is not read, or Pending.
FileStart look_at_start(Input& input, InputFormat given);

using RowSample = std::vector<CellRow>;

/// The first rows, up to any that cannot be read. Throws Pending.
RowSample read_sample(Input& input, const Framing& framing, std::size_t rows);

/// Such as "a table".
std::string describe_framing(const Framing& framing);

}  // namespace fourfold::core
