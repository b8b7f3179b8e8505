#pragma once

#include "game/search/kernel/children.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Remembers which moves have worked. Besides finding a good move, the aim is to find the *same*
/// move in similar positions, because that makes their proofs meet.
template <class Shape>
class History {
  using Word = typename Shape::Word;
  static constexpr std::size_t kContexts = 5;

 public:
  /// Stands for a move where there was none, or where it was forced.
  static constexpr int kNoCell = Shape::kBits - 1;

  /// What a node has in common with others.
  struct Contexts {
    int last_cell;
    int own_last_cell;
    bool has_records;  ///< Only a node that has ranked its moves has looked them up.
    /// For each context, how well each cell has done in it.
    std::array<std::int8_t*, kContexts> records;
  };

  History() { forget_position(); }

  /// The records outlast a position, and the rest does not.
  void forget_position() {
    merits_ = {};
    for (auto& replies : counter_moves_) replies.fill(kNoCell);
    killer_moves_.fill(kNoCell);
  }

  FOURFOLD_INLINE void find_records(const Shape& shape, const Node<Word>& node, int target,
                                    Contexts& contexts) {
    const Word lowest = ~shape.above(node.mover_threats | node.waiter_threats);
    const std::uint64_t last = contexts.last_cell;
    const std::array<std::uint64_t, kContexts> keys{
        0, last, last * Shape::kBits + contexts.own_last_cell,
        hash(node.mover_threats & lowest, hash(node.waiter_threats & lowest, last)),
        hash(node.mover_threats, hash(node.waiter_threats, 0))};
    const std::uint64_t side = 2 * node.player() + static_cast<int>(target > 0);
#pragma GCC unroll 8
    for (std::size_t kind = 0; kind < kContexts; ++kind)
      contexts.records[kind] =
          &records_[(keys[kind] * 32 + kind * 4 + side) * kGolden >> (64 - kRecordBits)];
    contexts.has_records = true;
  }

  [[nodiscard]] FOURFOLD_INLINE static int sum_of_records(const Contexts& contexts, int cell) {
    int sum = 0;
#pragma GCC unroll 8
    for (const std::int8_t* record : contexts.records) sum += record[cell];
    return sum;
  }

  /// How well a move has done, as eight bytes from 0 to 127.
  [[nodiscard]] FOURFOLD_INLINE std::uint64_t features(const Node<Word>& node,
                                                       const Contexts& contexts, int cell) const {
    const int player = node.player();
    std::uint64_t bytes = static_cast<int>(cell == counter_moves_[player][contexts.last_cell])
                              << 21 |
                          static_cast<int>(cell == killer_moves_[node.stones]) << 13 |
                          (merits_[player][cell] + kMeritLimit) >> kMeritShift;
#pragma GCC unroll 8
    for (const std::int8_t* record : contexts.records)
      bytes = bytes << 8 | (record[cell] + 128) >> 1;
    return bytes;
  }

  /// The move in `column` has succeeded, after those in `failed` had not.
  FOURFOLD_INLINE void learn(const Shape& shape, const Node<Word>& node, const Contexts& contexts,
                             int column, Columns failed) {
    const int player = node.player();
    const int cell = first_cell(node.moves & shape.columns()[column]);
    if (contexts.last_cell != kNoCell)
      counter_moves_[player][contexts.last_cell] = static_cast<std::uint8_t>(cell);
    killer_moves_[node.stones] = static_cast<std::uint8_t>(cell);
    record(contexts, cell, kRecordLimit);
    for (const int other : failed) {
      const int other_cell = first_cell(node.moves & shape.columns()[other]);
      drift<32>(merits_[player][other_cell], -kMeritLimit);
      drift<32>(merits_[player][cell], kMeritLimit);
      record(contexts, other_cell, -kRecordLimit);
    }
  }

 private:
  static constexpr int kMeritShift = 5;
  static constexpr int kMeritLimit = 64 << kMeritShift;
  static constexpr int kRecordBits = 16;
  static constexpr int kRecordLimit = 120;

  template <int Steps, class Number>
  FOURFOLD_INLINE static void drift(Number& number, int towards) {
    number = static_cast<Number>(number + (towards - number) / Steps);
  }

  FOURFOLD_INLINE static void record(const Contexts& contexts, int cell, int towards) {
    if (!contexts.has_records) return;
#pragma GCC unroll 8
    for (std::int8_t* record : contexts.records) drift<8>(record[cell], towards);
  }

  template <class Value>
  using ByCell = std::array<Value, Shape::kBits>;

  std::array<ByCell<int>, 2> merits_{};
  std::array<ByCell<std::uint8_t>, 2> counter_moves_{};
  std::array<std::uint8_t, Shape::kBits> killer_moves_{};                 // By ply.
  std::array<std::int8_t, (1 << kRecordBits) + Shape::kBits> records_{};  // Contexts may overlap.
};

}  // namespace fourfold::core::FOURFOLD_ISA
