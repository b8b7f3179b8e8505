#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "system/file.hpp"

namespace fourfold {

/// Where a batch's rows go, and how many an earlier run has left there.
struct Output {
  File file;
  std::uint64_t rows_present = 0;  ///< A header counts as one.
};

struct OutputRequest {
  std::string path;
  bool resume = false;
  bool has_quoted_rows = false;  ///< A line end inside quotes does not end a row.
  /// The flags that decide the rows, and the input files.
  std::string settings;
  std::vector<std::string> inputs;
};

/// Opens and locks the file, and notes the settings and the inputs' checksums in a hidden file
/// beside it. To resume, it checks them and cuts off a torn row; it throws InputError if they have
/// changed.
Output open_output(const OutputRequest& request);

}  // namespace fourfold
