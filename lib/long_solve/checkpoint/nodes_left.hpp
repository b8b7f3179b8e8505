#pragma once

#include "long_solve/checkpoint/work.hpp"

namespace fourfold::core::checkpoint {

/// An estimate of the nodes that are still needed to decide `root`, from the shape of the open
/// tests beneath it.
double estimate_nodes_left(const std::vector<OpenTest>& open, const Test& root);

}  // namespace fourfold::core::checkpoint
