#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "books/book/bitbully.hpp"
#include "books/book/strategy.hpp"
#include "books/book/walk.hpp"

namespace fourfold::core {

using Write = std::function<void(std::string_view)>;
/// What a result lacks, a sentence each.
using Losses = std::vector<std::string>;

constexpr std::array<std::string_view, 10> kConversionFormats{
    "fourfold",
    "pons",
    "bitbully",
    kBitBully8.name,
    kBitBully12.name,
    kBitBully12Distances.name,
    "csv",
    "jsonl",
    "strategy",
    "c",
};

struct Conversion {
  std::string format = "fourfold";  ///< One of those.
  std::optional<int> ply;           ///< Keep no position with more stones.
  bool weak = false;                ///< Keep only the outcomes.
  std::optional<Sides> sides;       ///< Of a strategy; by default all that the source has.
};

/// Writes a book in another format. Throws InputError if the book cannot supply what the format
/// must hold.
Losses convert_book(const Book& book, const Conversion& conversion, const Write& write,
                    const Resources& resources);
/// The same for a strategy, which can only become a smaller one or a C header.
Losses convert_strategy(const Strategy& strategy, const Conversion& conversion, const Write& write);

/// Writes a `position score` line for each unfinished position of the book, up to mirror image.
void dump_book(const Book& book, bool zero_based, const Write& write, const Resources& resources);
/// Writes a `position column` line for each move.
void dump_strategy(const Strategy& strategy, bool zero_based, const Write& write);

}  // namespace fourfold::core
