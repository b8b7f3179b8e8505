#pragma once

// Version 1 of the proof file, which is read but no longer written.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "plumbing/base/bytes.hpp"

namespace fourfold::core::proof::version1 {

constexpr Signature kSignature{"PRF", 1};

/// The most choices that one strategy of a proof may hold.
constexpr std::size_t kMostChoices = 50'000'000;

/// Columns from 0, a byte each, in the order in which `play_strategy` asks for them.
using Strategy = std::string;

/// A claim that a position has a score, and the strategies by which each side gets its share.
struct Proof {
  int width = 0;
  int height = 0;
  std::vector<int> moves;  ///< Columns from 0.
  int score = 0;
  Strategy of_mover;
  Strategy of_waiter;
};

/// Throws FormatError. It does not look at what the proof says.
Proof decode_proof(std::string_view bytes);

}  // namespace fourfold::core::proof::version1
