#pragma once

#include <functional>
#include <optional>
#include <string>

#include "checking/verify/verdict.hpp"

namespace fourfold::core {

/// Says what disagrees in the unfinished position after these moves, if anything does.
using Disagreement = std::function<std::optional<std::string>(const Moves&)>;

/// Follows a disagreement from child to child, to a position none of whose children shows it.
/// Nothing if there is none at the start.
std::optional<Witness> narrow(Board board, Moves moves, const Disagreement& disagreement);

/// The position as it is, by its moves if they are known.
Witness witness_of(const Position& position, const std::optional<Moves>& moves);

}  // namespace fourfold::core
