#include "books/book/block_cache.hpp"

#include <algorithm>
#include <span>

namespace fourfold::core {
namespace {

constexpr std::size_t kSmallestStripe = kMiB;
constexpr std::size_t kMostStripes = 64;

/// Asks for all the cache lines at once.
std::span<const std::uint64_t> prefetched(std::span<const std::uint64_t> words) {
  for (std::size_t word = 0; word < words.size(); word += 8) __builtin_prefetch(&words[word]);
  __builtin_prefetch(&words.back());
  return words;
}

}  // namespace

DecodedBlock::DecodedBlock(Block block) : entries_(std::move(block.entries)) {
  run_starts_.reserve(entries_.size() / kRun + 1);
  for (std::size_t entry = 0; entry < entries_.size(); entry += kRun)
    run_starts_.push_back(entries_[entry]);
}

std::size_t DecodedBlock::bytes_for(std::uint64_t entries, std::uint64_t blocks) {
  return (entries + entries / kRun + blocks) * sizeof(std::uint64_t) +
         blocks * sizeof(DecodedBlock);
}

std::optional<int> DecodedBlock::find(std::uint64_t offset) const {
  const auto place_in = [&](std::span<const std::uint64_t> words) {
    return last_reached(words.size(),
                        [&](std::size_t word) { return Block::offset_of(words[word]) <= offset; });
  };
  const std::size_t first = place_in(run_starts_) * kRun;
  const auto run = std::span(entries_).subspan(first, std::min(kRun, entries_.size() - first));
  const std::uint64_t entry = run[place_in(prefetched(run))];
  return Block::offset_of(entry) == offset ? std::optional(Block::score_of(entry)) : std::nullopt;
}

BlockCache::BlockCache(std::size_t budget, std::size_t whole_book)
    : holds_all_(whole_book <= budget),
      stripes_(
          std::clamp<std::size_t>(std::min(budget, whole_book) / kSmallestStripe, 1, kMostStripes)),
      stripe_budget_(budget / stripes_.size()) {}

std::size_t BlockCache::bytes_held() {
  std::size_t bytes = 0;
  for (Stripe& stripe : stripes_) {
    const std::lock_guard lock(stripe.mutex);
    bytes += stripe.bytes;
  }
  return bytes;
}

std::optional<int> BlockCache::find_under_lock(Slot& slot, std::size_t number, std::uint64_t offset,
                                               const std::function<Block()>& decode) {
  Stripe& stripe = stripes_[number % stripes_.size()];
  const std::lock_guard lock(stripe.mutex);
  slot.was_used_ = slot.block_ != nullptr;
  if (!slot.block_) {
    auto block = std::make_unique<DecodedBlock>(decode());
    if (!holds_all_) make_room(stripe, block->bytes());
    stripe.queue.push_back(&slot);
    stripe.bytes += block->bytes();
    slot.block_ = std::move(block);
    if (holds_all_) slot.lasting_ = slot.block_.get();
  }
  return slot.block_->find(offset);
}

/// A block that was used since it was last passed goes to the back of the queue instead.
void BlockCache::make_room(Stripe& stripe, std::size_t bytes) const {
  while (!stripe.queue.empty() && stripe.bytes + bytes > stripe_budget_) {
    Slot* oldest = stripe.queue.front();
    stripe.queue.pop_front();
    if (std::exchange(oldest->was_used_, false)) {
      stripe.queue.push_back(oldest);
    } else {
      stripe.bytes -= oldest->block_->bytes();
      oldest->block_.reset();
    }
  }
}

}  // namespace fourfold::core
