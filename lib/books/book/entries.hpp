#pragma once

#include <functional>
#include <vector>

#include "books/book/walk.hpp"

namespace fourfold::core {

/// The score that a book holds for an unfinished position: its outcome, if the book is weak.
std::optional<int> stored_score(const Book& book, const Position& position);

/// Visits those of a level's positions, from `first` up to `end`, for which the book has a score.
void for_each_stored(const Book& book, const Level& level, std::size_t first, std::size_t end,
                     const std::function<void(std::size_t index, int score)>& visit);
/// So many positions at a time make up for the blocks that two runs both decode.
constexpr std::size_t kStoredAtATime = 65536;

/// Gives each position the score that the book holds for it.
void read_scores(const Book& book, Level& level, const Resources& resources);

/// Walks the book's positions up to `ply`, and gives each the score that the book holds for it.
std::vector<Level> read_levels(const Book& book, int ply, const Resources& resources);

/// Visits the unfinished positions that the book holds, up to mirror image, by ply.
void for_each_entry(const Book& book, const Resources& resources, const EntryVisitor& visit,
                    std::optional<int> only_ply = std::nullopt);

}  // namespace fourfold::core
