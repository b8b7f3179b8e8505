#pragma once

#include "game/search/kernel/premises.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// That a player gets at least some score.
struct Goal {
  int prover;  ///< 0 for the first player, 1 for the second.
  int score;

  /// A lower bound on the prover's score, and so an upper bound on the other player's.
  [[nodiscard]] FOURFOLD_INLINE int bound_for(int player) const {
    return player == prover ? score : -score;
  }
};

/// What a search has proven: in every position with these column heights that meets the premises,
/// the goal is reached.
template <class Word>
struct Lemma {
  Premises<Word> premises;
  Word occupied;
  Goal goal;
};

/// One thread's way into the LemmaStore: how lemmas are filed, packed and matched. The filing only
/// decides which lemmas are found. Before one is used, its heights and premises are checked in
/// full.
template <class Shape>
class Lemmas {
  using Word = typename Shape::Word;

 public:
  Lemmas(const Shape& shape, const LemmaStore& store, int thread)
      : shape_(shape), rules_(shape), store_(store), thread_(thread), view_(store.view(thread)) {
    assert(LemmaStore::body_words(shape.board()) == kBodyWords);
  }

  /// Takes into use what the store has grown by.
  void refresh() { view_ = store_.view(thread_); }

  /// Where the lemmas of one side for a node are; also starts to load them.
  ///
  /// Some column heights have thousands of lemmas, too many to try. But a strategy nearly always
  /// needs the prover's threats that are the lowest in their columns, so those divide them further.
  [[nodiscard]] FOURFOLD_INLINE LemmaBucket& bucket_of(const Node<Word>& node, int prover) const {
    return bucket_at(
        address_of(node.occupied, node.mover_threats, node.waiter_threats, node.is_turn_of(prover)),
        prover);
  }

  /// The same for some children of a node, whose addresses are worked out side by side.
  FOURFOLD_INLINE void find_buckets(const Children<Shape>& children, Columns columns, int prover,
                                    std::array<LemmaBucket*, Shape::kColumns>& buckets) const {
    ByColumn<Word, Shape::kColumns> addresses;
    for (int first = 0; first < shape_.width(); first += kLanes) {
      if (Shape::kColumns > kLanes && !columns.any_in_lanes(first)) continue;
      addresses.store(first,
                      address_of(children.occupied.load(first), children.mover_threats.load(first),
                                 children.waiter_threats.load(first),
                                 (children.stones.load(first) & 1) == prover));
    }
    for (const int column : columns) buckets[column] = &bucket_at(addresses[column], prover);
  }

  /// A bit for each way whose label fits the node and the goal.
  [[nodiscard]] FOURFOLD_INLINE unsigned candidates(const LemmaBucket& bucket,
                                                    const Node<Word>& node, Goal goal) const {
    const Filter filter = filter_for(node, goal);
    unsigned ways = 0;
#pragma GCC unroll 8
    for (int first = 0; first < LemmaBucket::kWays; first += kLanes)
      ways |= lane_bits(filter.passes(Ints(glance(bucket.labels() + first)))) << first;
    return ways & ((1U << LemmaBucket::kWays) - 1);
  }

  /// Looks among the candidates for a lemma that proves the goal, or more, for the node.
  FOURFOLD_INLINE bool find(LemmaBucket& bucket, unsigned ways, const Node<Word>& node, Goal goal,
                            Lemma<Word>& lemma, SearchStats& stats) const {
    for (; ways != 0; ways = without_lowest(ways)) {
      Body body;
      const std::uint64_t label = bucket.read(first_cell(ways), body);
      const Word key = key_of(label, body);
      lemma = {{lines_of(body), key & node.occupied}, node.occupied, goal_of(label)};
      const bool same_heights =
          is_empty((key & ~node.occupied) ^ shape_.key(Word{}, node.occupied));
      if (!all_of(label != 0, same_heights, lemma.goal.prover == goal.prover,
                  lemma.goal.score >= goal.score,
                  rules_.hold(lemma.premises, node.stones_of(goal.prover), node.neutral)))
        continue;
      ++stats.table_hits;
      bucket.touch(first_cell(ways));
      return true;
    }
    return false;
  }

  FOURFOLD_INLINE void add(const Node<Word>& node, Goal goal, const Premises<Word>& premises) {
    const Word key = shape_.key(premises.own_stones, node.occupied);
    bucket_of(node, goal.prover).add(label_of(key, goal), body_of(key, premises.blocked_lines));
  }

  /// Whatever lemma is in that way. Tests check each against a plain solver.
  [[nodiscard]] std::optional<Lemma<Word>> read(const LemmaBucket& bucket, int way) const {
    Body body;
    const std::uint64_t label = bucket.read(way, body);
    if (label == 0) return std::nullopt;
    const Position stones = Position::from_key(shape_.board(), to_integer(key_of(label, body)));
    return Lemma<Word>{{lines_of(body), to_word<Word>(stones.mover())},
                       to_word<Word>(stones.occupied()),
                       goal_of(label)};
  }

 private:
  // A lemma's heights and own stones make a key, as those of a position do. From the top, its label
  // has 8 bits of score, a bit for the prover, and the key, folded if it does not fit.
  static constexpr int kKeyBits = 55;
  static constexpr std::uint64_t kKeyMask = (std::uint64_t{1} << kKeyBits) - 1;

  // With four in a row on 64 bits, the body is packed. Lines that cross columns start neither in
  // the last three columns nor, if they slope, in three of the rows. So both slopes share a word,
  // and the top of the key fits beside the level lines. On 7x6 all three directions fit into one
  // word. Elsewhere the body is the lines and the key as they are.
  static constexpr std::size_t kBodyWords = Shape::Fixed::kLemmaWords;
  static constexpr bool kIsPacked = kBodyWords <= 3;
  static constexpr int kStartBits = 4 * 7;
  static constexpr std::size_t kBucketBytes = LemmaBucket::bytes_for(kBodyWords);
  using Body = std::array<std::uint64_t, kBodyWords>;

  /// Passes the labels that have the node's heights, the goal's side, at least its score, and no
  /// stone that the prover lacks. Where keys are folded it passes some others too.
  struct Filter {
    std::int64_t least;
    std::int64_t must_match;

    [[nodiscard]] FOURFOLD_INLINE Ints passes(Ints labels) const {
      return (((labels ^ least) & must_match) == 0) & ~(labels < least);
    }
  };

  template <class Cells, class Mask>
  [[nodiscard]] FOURFOLD_INLINE Cells address_of(const Cells& occupied, const Cells& mover_threats,
                                                 const Cells& waiter_threats,
                                                 const Mask& prover_moves) const {
    return occupied | (select(prover_moves, mover_threats, waiter_threats) &
                       ~shape_.above(mover_threats | waiter_threats));
  }

  [[nodiscard]] FOURFOLD_INLINE LemmaBucket& bucket_at(Word address, int prover) const {
    LemmaBucket& bucket = view_.bucket(hash(address, prover), kBucketBytes);
#pragma GCC unroll 16
    for (std::size_t line = 0; line < kBucketBytes; line += 64)
      __builtin_prefetch(reinterpret_cast<const char*>(&bucket) + line);
    return bucket;
  }

  [[nodiscard]] FOURFOLD_INLINE Filter filter_for(const Node<Word>& node, Goal goal) const {
    const std::uint64_t least = label_of(shape_.key(Word{}, node.occupied), goal);
    const std::uint64_t prover = fold(node.stones_of(goal.prover));
    return {static_cast<std::int64_t>(least),
            static_cast<std::int64_t>(((kIsPacked ? 0 : least) | ~prover) & (kKeyMask << 1 | 1))};
  }

  FOURFOLD_INLINE static std::uint64_t label_of(Word key, Goal goal) {
    return static_cast<std::uint64_t>(2 * goal.score + goal.prover) << kKeyBits | fold(key);
  }

  FOURFOLD_INLINE static Goal goal_of(std::uint64_t label) {
    return {static_cast<int>(label >> kKeyBits & 1),
            static_cast<int>(static_cast<std::int64_t>(label) >> (kKeyBits + 1))};
  }

  FOURFOLD_INLINE static std::uint64_t fold(Word cells) {
    const auto bits = to_integer(cells);
    if constexpr (kIsPacked) return kBodyWords == 2 ? bits : bits & kKeyMask;
    const auto rest = bits >> kKeyBits;
    return static_cast<std::uint64_t>(bits | rest | rest >> kKeyBits) & kKeyMask;
  }

  /// How far falling lines move up to be clear of rising ones: into the top rows, or the top half.
  [[nodiscard]] FOURFOLD_INLINE int falling_shift() const { return shape_.height() <= 7 ? 1 : 29; }

  [[nodiscard]] FOURFOLD_INLINE Body body_of(Word key, const Lines<Word>& lines) const {
    if constexpr (kBodyWords == 2) {
      return {lines[kUp], lines[kAcross] | (lines[kRising] | lines[kFalling]) << kStartBits};
    } else if constexpr (kIsPacked) {
      return {lines[kUp], lines[kAcross] | (key & ~kKeyMask),
              lines[kRising] | lines[kFalling] << falling_shift()};
    } else {
      Body body;
      std::memcpy(body.data(), &lines, sizeof lines);
      std::memcpy(body.data() + sizeof lines / 8, &key, sizeof key);
      return body;
    }
  }

  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_of(const Body& body) const {
    if constexpr (kBodyWords == 2) {
      const std::uint64_t diagonals = body[1] >> kStartBits;
      return Quad{body[0], diagonals, body[1], diagonals} & shape_.all_lines();
    } else if constexpr (kIsPacked) {
      return Quad{body[0], body[2] >> falling_shift(), body[1], body[2]} & shape_.all_lines();
    } else if constexpr (std::is_integral_v<Word>) {
      return Quad{body[0], body[1], body[2], body[3]};
    } else {
      return {Quad{body[0], body[1], body[2], body[3]}, Quad{body[4], body[5], body[6], body[7]}};
    }
  }

  FOURFOLD_INLINE static Word key_of(std::uint64_t label, const Body& body) {
    if constexpr (kIsPacked) {
      return (label & kKeyMask) | (kBodyWords == 2 ? 0 : body[1] & ~kKeyMask);
    } else {
      Word key;
      std::memcpy(&key, body.data() + sizeof(Lines<Word>) / 8, sizeof key);
      return key;
    }
  }

  /// One hard-to-predict branch instead of several.
  FOURFOLD_INLINE static bool all_of(auto... conditions) {
    return (static_cast<int>(conditions) & ...) != 0;
  }

  const Shape& shape_;
  PremiseRules<Shape> rules_;
  const LemmaStore& store_;
  int thread_;
  LemmaStore::View view_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
