#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "checking/proof/claim.hpp"
#include "plumbing/base/progress.hpp"

namespace fourfold::core::proof {

/// What a proof claims, and whether it holds.
struct Judgement {
  Claim claim;
  BySide<std::uint64_t> choices;  ///< The size of each strategy.
  std::optional<Refutation> refutation;
};

/// Checks a proof file of any version. Throws FormatError if it is damaged, and MemoryError if its
/// steps need more than `memory`.
Judgement check_file(std::string_view bytes, std::size_t memory,
                     const Observer& observer = ignore_progress);

}  // namespace fourfold::core::proof
