#pragma once

#include "records/cells.hpp"
#include "records/containers/container.hpp"

namespace fourfold::core {

struct TableHead {
  char delimiter = ',';
  Cells names;
  std::size_t lines = 0;  ///< Of titles and the header; 0 if the names are made up.
};

/// Looks through the first lines for a table, and takes none of them.
std::optional<TableHead> find_table_head(ContentLines& input, const ReadOptions& options);

}  // namespace fourfold::core
