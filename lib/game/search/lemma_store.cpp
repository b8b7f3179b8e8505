#include "game/search/lemma_store.hpp"

#include <algorithm>

#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kSegmentBytes = 512 * kKiB;

}  // namespace

LemmaStore::LemmaStore(Board board, std::size_t bytes, int threads)
    : body_words_(body_words(board)),
      bucket_bytes_(LemmaBucket::bytes_for(body_words_)),
      threads_(threads),
      segment_limit_(std::max(std::bit_floor(bytes / kSegmentBytes), std::bit_ceil(threads_))),
      segment_buckets_(std::max<std::size_t>(bytes / segment_limit_ / bucket_bytes_, 1)),
      memory_(segment_limit_ * segment_buckets_ * bucket_bytes_) {}

LemmaStore::View LemmaStore::view(int thread) const {
  const std::size_t shared = shared_segments_.load(std::memory_order_acquire);
  View view;
  view.start_ = memory_.as<char>() + (shared == 0 ? thread * segment_buckets_ * bucket_bytes_ : 0);
  view.bucket_bytes_ = bucket_bytes_;
  view.segment_buckets_ = segment_buckets_;
  view.segment_mask_ = shared == 0 ? 0 : shared - 1;
  return view;
}

std::size_t LemmaStore::bytes_in_use() const {
  return std::max(shared_segments_.load(), threads_) * segment_buckets_ * bucket_bytes_;
}

void LemmaStore::report(std::uint64_t nodes) {
  const std::uint64_t bytes_per_node = bytes_per_node_;
  if (bytes_per_node == 0 || shared_segments_ == segment_limit_) return;
  const std::uint64_t due = bytes_in_use() / bytes_per_node;
  if ((nodes_ += nodes) < due || growing_.test_and_set()) return;
  if (nodes_.exchange(0) >= due) grow();
  growing_.clear();
}

/// Doubling sends a lemma either to its old bucket or to that bucket's twin in the new half, so
/// the new half starts as a copy. Other threads carry on meanwhile, in the old half.
void LemmaStore::grow() {
  const std::size_t segments = shared_segments_;
  if (segments == segment_limit_) return;
  if (segments == 0) {
    shared_segments_ = std::bit_ceil(threads_);
    return;
  }
  const View old = view(0);
  for (std::size_t bucket = 0; bucket < old.buckets(); ++bucket)
    old[old.buckets() + bucket].copy_from(old[bucket], body_words_);
  shared_segments_ = 2 * segments;
}

}  // namespace fourfold::core
