#pragma once

#include "search/kernel/premises.hpp"

namespace fourfold::FOURFOLD_ISA {

/// One thread's recent proofs, filed by column heights. A proof is used only if the heights are
/// equal and its premises hold, both checked in full.
template <class Shape>
class ProofCache {
  using Word = typename Shape::Word;

 public:
  struct alignas(64) Proof {
    Lines<Word> blocked_lines;
    Word own_stones;
    Word occupied;
    int score;  ///< The least that the prover gets.
    bool prover_moves;

    [[nodiscard]] FOURFOLD_INLINE Premises<Word> premises() const {
      return {blocked_lines, own_stones};
    }
  };

  ProofCache(const Shape& shape, std::size_t bytes)
      : rules_(shape),
        most_sets_(std::bit_floor(std::max<std::size_t>(bytes / kSetBytes, 1))),
        memory_(most_sets_ * kSetBytes, Pages::Placement::kNearFirstUser),
        tags_(memory_.as<Tags>()),
        proofs_(reinterpret_cast<Proof*>(tags_ + (most_sets_ + 7) / 8 * 8)) {}

  /// Uses only as much of the memory as suits a search of that many nodes: the less, the more of it
  /// the processor keeps at hand. A change of size leaves some proofs where no search looks.
  FOURFOLD_INLINE void fit_search_of(std::uint64_t nodes) {
    const std::uint64_t wanted =
        std::max<std::uint64_t>(nodes / (kNodesPerProof * kWays), kMiB / kSetBytes);
    set_mask_ = std::min<std::size_t>(std::bit_ceil(wanted), most_sets_) - 1;
  }

  /// The proofs that may be for some column heights.
  struct Candidates {
    const Proof* set;
    std::uint64_t ways;  ///< The top bit of a byte for each.
  };

  /// Also starts to load them, so that the loads for several moves overlap.
  [[nodiscard]] FOURFOLD_INLINE Candidates candidates(Word occupied) const {
    const auto [set, tag] = locate(occupied);
    const Candidates found{proofs_ + kWays * set, matching_ways(tags_[set], tag)};
    // With no match this names the tags, which are at hand already; a branch would cost more.
    const void* first = found.set + first_cell(found.ways | Tags{1} << 63) / 8;
    __builtin_prefetch(found.ways != 0 ? first : &tags_[set]);
    return found;
  }

  /// A proof that the mover reaches `target` or that it does not, or null.
  [[nodiscard]] FOURFOLD_INLINE const Proof* find(Candidates candidates, Word mover, Word occupied,
                                                  int target) const {
    for (Tags ways = candidates.ways; ways != 0; ways = without_lowest(ways)) {
      const Proof& proof = candidates.set[first_cell(ways) / 8];
      const Word prover = select(proof.prover_moves, mover, mover ^ occupied);
      const bool enough = proof.score >= (proof.prover_moves ? target : 1 - target);
      if (all_of(is_empty(proof.occupied ^ occupied), enough,
                 rules_.hold(proof.premises(), prover))) {
        return &proof;
      }
    }
    return nullptr;
  }

  FOURFOLD_INLINE void add(Word occupied, bool prover_moves, int score,
                           const Premises<Word>& premises) {
    const auto [set, tag] = locate(occupied);
    const unsigned way = next_way_++ % kWays;
    tags_[set] = (tags_[set] & ~(Tags{0xff} << (8 * way))) | (tag << (8 * way));
    proofs_[kWays * set + way] =
        Proof{premises.blocked_lines, premises.own_stones, occupied, score, prover_moves};
  }

 private:
  /// A byte of hash for each proof in a set, so that a search seldom loads one in vain. Never 0,
  /// which marks an unused way.
  using Tags = std::uint64_t;
  static constexpr std::size_t kWays = sizeof(Tags);
  /// A set's proofs and tags, with room to align the proofs.
  static constexpr std::size_t kSetBytes = kWays * sizeof(Proof) + 64;
  static constexpr std::uint64_t kNodesPerProof = 8;

  struct Address {
    std::size_t set;
    Tags tag;
  };

  [[nodiscard]] FOURFOLD_INLINE Address locate(Word occupied) const {
    const std::uint64_t hash = hash_key(to_integer(occupied));
    return {(hash >> 8) & set_mask_, std::max<Tags>(hash & 0xff, 1)};
  }

  /// The top bit of each byte that equals the tag.
  FOURFOLD_INLINE static Tags matching_ways(Tags tags, Tags tag) {
    constexpr Tags kLowBits = 0x7f7f7f7f7f7f7f7f;
    const Tags difference = tags ^ (tag * 0x0101010101010101);
    return ~(((difference & kLowBits) + kLowBits) | difference | kLowBits);
  }

  /// One hard-to-predict branch instead of three.
  FOURFOLD_INLINE static bool all_of(bool a, bool b, bool c) {
    return (static_cast<int>(a) & static_cast<int>(b) & static_cast<int>(c)) != 0;
  }

  PremiseRules<Shape> rules_;
  std::size_t most_sets_;
  std::size_t set_mask_ = 0;
  Pages memory_;
  Tags* tags_;
  Proof* proofs_;
  unsigned next_way_ = 0;
};

}  // namespace fourfold::FOURFOLD_ISA
