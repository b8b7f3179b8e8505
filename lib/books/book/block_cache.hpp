#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "books/book/format.hpp"

namespace fourfold::core {

/// A block, and every few of its entries again. Those stay in the processor's caches, so a probe
/// waits for memory once and not at each step.
class DecodedBlock {
 public:
  explicit DecodedBlock(Block block);

  static std::size_t bytes_for(std::uint64_t entries, std::uint64_t blocks = 1);
  [[nodiscard]] std::size_t bytes() const { return bytes_for(entries_.size()); }
  /// The score of the key that lies so far above the block's first.
  [[nodiscard]] std::optional<int> find(std::uint64_t offset) const;

 private:
  static constexpr std::size_t kRun = 32;

  std::vector<std::uint64_t> entries_;
  std::vector<std::uint64_t> run_starts_;
};

/// Keeps a book's decoded blocks within a budget, and drops those that have gone unused longest.
/// It holds at least the latest block. Any number of threads may use it at once.
class BlockCache {
 public:
  /// Where one block is kept, if it is.
  class Slot {
    friend BlockCache;
    std::unique_ptr<DecodedBlock> block_;
    std::atomic<const DecodedBlock*> lasting_ = nullptr;
    bool was_used_ = false;
  };

  /// If the whole book fits, no block is ever dropped, and so a probe of one takes no lock.
  BlockCache(std::size_t budget, std::size_t whole_book);

  /// As `DecodedBlock::find`. `number` tells neighbouring slots apart.
  template <class Decode>
  std::optional<int> find(Slot& slot, std::size_t number, std::uint64_t offset,
                          const Decode& decode) {
    const DecodedBlock* lasting = slot.lasting_.load(std::memory_order_acquire);
    return lasting != nullptr ? lasting->find(offset)
                              : find_under_lock(slot, number, offset, std::cref(decode));
  }

  [[nodiscard]] std::size_t bytes_held();

 private:
  /// A share of the blocks and of the budget, so that threads seldom meet at a lock.
  struct alignas(64) Stripe {
    std::mutex mutex;
    std::deque<Slot*> queue;
    std::size_t bytes = 0;
  };

  std::optional<int> find_under_lock(Slot& slot, std::size_t number, std::uint64_t offset,
                                     const std::function<Block()>& decode);
  void make_room(Stripe& stripe, std::size_t bytes) const;

  bool holds_all_;
  std::vector<Stripe> stripes_;
  std::size_t stripe_budget_;
};

}  // namespace fourfold::core
