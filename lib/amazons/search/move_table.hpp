#pragma once

#include <atomic>
#include <optional>

#include "amazons/eval/evaluator.hpp"
#include "plumbing/system/pages.hpp"

namespace fourfold::core::amazons {

/// What alpha-beta has found, by a position's hash, for all threads. Two positions can share a
/// hash, however rarely, so a move from here must be checked before it is played.
class MoveTable {
 public:
  enum Bound : std::uint8_t { kLower = 1, kUpper = 2, kExact = kLower | kUpper };

  struct Entry {
    Move move;
    std::uint8_t depth : 6;
    std::uint8_t bound : 2;
    Value value;
  };
  static constexpr int kDeepest = 63;

  explicit MoveTable(std::size_t bytes)
      : slots_(std::bit_floor(std::max(bytes / sizeof(Slot), std::size_t{1}))),
        memory_(slots_ * sizeof(Slot)) {}

  static std::uint64_t hash_of(const State& state) {
    return mix_in(mix_in(mix_in(0, state.empty()), state.board().mover), state.board().waiter);
  }

  [[nodiscard]] std::optional<Entry> probe(std::uint64_t hash) const {
    const Slot& slot = slot_of(hash);
    const std::uint64_t entry = slot.entry.load(std::memory_order_relaxed);
    if (entry == 0 || (slot.check.load(std::memory_order_relaxed) ^ entry) != hash)
      return std::nullopt;
    return std::bit_cast<Entry>(entry);
  }

  void store(std::uint64_t hash, Entry entry) {
    const auto word = std::bit_cast<std::uint64_t>(entry);
    slot_of(hash).entry.store(word, std::memory_order_relaxed);
    slot_of(hash).check.store(hash ^ word, std::memory_order_relaxed);
  }

 private:
  /// The check is mixed with the entry, so that a slot torn by two threads matches no hash.
  struct Slot {
    std::atomic<std::uint64_t> entry;
    std::atomic<std::uint64_t> check;
  };

  [[nodiscard]] Slot& slot_of(std::uint64_t hash) const {
    return memory_.as<Slot>()[hash & (slots_ - 1)];
  }

  std::size_t slots_;
  Pages memory_;
};

}  // namespace fourfold::core::amazons
