#include "books/book/ply_keys.hpp"

#include <algorithm>

#include "game/connect4/history.hpp"

namespace fourfold::core {
namespace {

constexpr double kArrangementsPerSegment = 32768;
constexpr double kMostSegments = 4096;
constexpr std::size_t kDrawsPerSegment = 64;
constexpr std::size_t kFewestDraws = 2048;
/// Each draw is compared with every root.
constexpr std::size_t kMostComparisons = std::size_t{1} << 26;
/// No machine lists so many, and even one of them may take long to judge.
constexpr double kVastPly = 1e15;

}  // namespace

PlyKeys::PlyKeys(const Coverage& coverage, int ply, Mirrors mirrors)
    : board_(coverage.board()), ply_(ply), mirrors_(mirrors) {
  for (const Root& root : coverage.roots) {
    if (ply < root.position.stones() || ply > root.ply) continue;
    std::vector views{root.position};
    if (mirrors == Mirrors::kFolded && !root.position.is_symmetric()) {
      views.push_back(root.position.mirrored());
      // The sample, and so a shard's keys, must not depend on how the root was given.
      if (views[1].key() < views[0].key()) std::swap(views[0], views[1]);
    }
    for (const Position& view : views) sources_.emplace_back(view, ply);
  }
  std::vector<double> totals;
  for (const Arrangements& source : sources_) totals.push_back(estimated_size_ += source.count());
  if (sources_.empty() || estimated_size_ > kVastPly) return;

  const auto wanted =
      static_cast<std::size_t>(std::min(estimated_size_ / kArrangementsPerSegment, kMostSegments));
  draw_sample(totals, std::max(kFewestDraws, std::min(wanted * kDrawsPerSegment,
                                                      kMostComparisons / sources_.size())));
  std::vector<HuffmanKey> sorted = sample_;
  std::sort(sorted.begin(), sorted.end());
  const std::size_t count = std::min(wanted, sorted.size());
  for (std::size_t segment = 1; segment < count; ++segment)
    cuts_.push_back(sorted[segment * sorted.size() / count]);
  cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());
}

double PlyKeys::estimated_size(const KeyRange& range) const {
  if (sample_.empty()) return estimated_size_;
  const auto inside = std::count_if(sample_.begin(), sample_.end(), [&](const HuffmanKey& key) {
    return range.first <= key && key < range.end;
  });
  return estimated_size_ * static_cast<double>(inside) / static_cast<double>(sample_.size());
}

KeyList PlyKeys::list(const KeyRange& range, std::size_t most) const {
  KeyList keys(key_bits());
  for (const Arrangements& source : sources_) {
    std::size_t found = 0;
    source.visit(range, [&](const Position& position) {
      const auto key = key_if_covered(source, position);
      if (key) keys.add(*key);
      return !key || ++found < most;
    });
  }
  keys.sort();
  keys.keep_first(most);
  return keys;
}

std::vector<KeyRange> PlyKeys::segments(const KeyRange& range) const {
  std::vector<KeyRange> pieces{range};
  for (auto cut = std::upper_bound(cuts_.begin(), cuts_.end(), range.first);
       cut != cuts_.end() && *cut < range.end; ++cut) {
    pieces.back().end = *cut;
    pieces.push_back({*cut, range.end});
  }
  return pieces;
}

HuffmanKey PlyKeys::cut(std::uint64_t share, std::uint64_t shares) const {
  if (share == shares) return everything().end;
  const std::vector<KeyRange> pieces = segments(everything());
  const KeyRange& segment = pieces[share * pieces.size() / shares];
  const std::uint64_t within = share * pieces.size() % shares;
  if (within == 0) return segment.first;
  const KeyList keys = list(segment);
  return keys.size() == 0 ? segment.first
                          : keys[static_cast<std::size_t>(Bits{within} * keys.size() / shares)];
}

std::optional<HuffmanKey> PlyKeys::key_if_covered(const Arrangements& source,
                                                  const Position& position) const {
  const auto [key, image] = huffman_keys_both_ways(position);
  if (mirrors_ == Mirrors::kFolded && image < key) return std::nullopt;
  return follows_from(source.root(), position) ? std::optional(key) : std::nullopt;
}

/// A position that several roots reach counts only when it is drawn from the first of them.
void PlyKeys::draw_sample(const std::vector<double>& totals, std::size_t attempts) {
  Random random(ply_);
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    const double pick = random_share(random) * totals.back();
    const auto source = sources_.begin() +
                        (std::upper_bound(totals.begin(), totals.end() - 1, pick) - totals.begin());
    const Position position = source->draw(random);
    const auto key = key_if_covered(*source, position);
    if (key && std::none_of(sources_.begin(), source, [&](const Arrangements& earlier) {
          return follows_from(earlier.root(), position);
        })) {
      sample_.push_back(*key);
    }
  }
  estimated_size_ *= static_cast<double>(sample_.size()) / static_cast<double>(attempts);
}

}  // namespace fourfold::core
