#pragma once

#include <cmath>

#include "amazons/eval/evaluator.hpp"

namespace fourfold::core::amazons {

/// How moves have fared as answers in the positions that share a parent. These differ little, so
/// the networks misjudge a move in all of them alike. And the same answer leads to transpositions.
class History {
 public:
  void clear() { records_.clear(); }

  void note(const Candidate& tried, bool fails, std::uint64_t nodes) {
    constexpr float kMostSaved = 2;
    constexpr float kLostByFailure = 3;
    auto record = std::ranges::find(records_, tried.move, &Record::move);
    if (record == records_.end()) record = records_.insert(record, {tried.move});
    const float saved = tried.prospect.cost - std::log(static_cast<float>(nodes + 8));
    record->saved += fails ? -kLostByFailure : std::clamp(saved, -kMostSaved, kMostSaved);
    ++record->tries;
  }

  /// Ranks some moves again, with that in mind.
  void correct(std::span<Candidate> moves) const {
    for (Candidate& candidate : moves) {
      const auto it = std::ranges::find(records_, candidate.move, &Record::move);
      if (it != records_.end())
        candidate.rank -= 0.25F * std::log1p(it->tries) + 0.8F * it->saved / (it->tries + 1);
    }
    std::sort(moves.begin(), moves.end());
  }

 private:
  struct Record {
    Move move;
    float tries = 0;
    float saved = 0;  ///< By how much its cost has been below the guess, in all.
  };

  std::vector<Record> records_;
};

}  // namespace fourfold::core::amazons
