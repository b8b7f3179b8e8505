#pragma once

#include <string>
#include <vector>

#include "bookgen/dispatcher.hpp"

namespace fourfold {

/// The file that holds one shard's results. All its leaves must be settled.
std::string encode_part(const Job& job, const Schedule& schedule, const LeafScores& scores);

/// Joins the parts of one job into its book, and returns the book's size. Throws an InputError that
/// names a missing, repeated or foreign part, and a FileError for a damaged one.
std::uint64_t merge_parts(const std::vector<std::string>& paths, const std::string& output,
                          const Resources& resources);

}  // namespace fourfold
