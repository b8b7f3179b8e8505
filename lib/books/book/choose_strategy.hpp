#pragma once

#include "books/book/strategy.hpp"
#include "books/book/walk.hpp"

namespace fourfold::core {

constexpr Cause kUnevenRoots{"roots of different depths"};

/// A strategy that is as good as the book, and among those a small one; always the same for one
/// book. Throws InputError if the book lacks a score that it needs.
Strategy choose_strategy(const Book& book, Sides sides, const Resources& resources);

}  // namespace fourfold::core
