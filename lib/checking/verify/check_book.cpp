#include "checking/verify/check_book.hpp"

#include <map>

#include "books/book/entries.hpp"
#include "checking/verify/book_sample.hpp"
#include "checking/verify/fault_counter.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

constexpr const char* kWhereStored = "each entry against its moves, where the book has them";

Summary check_integrity(const Book& book) {
  if (!book.info().is_ours())
    return {.name = "integrity", .remark = "this format has no checksums"};
  book.check_integrity();
  return {.name = "integrity",
          .passed = 1,
          .remark = "every checksum is right",
          .is_independent = true};
}

/// Compares each entry with its moves. It holds two *windows*, which are ranges of keys: one of the
/// ply that is checked, and one of the next.
class ConsistencyCheck {
 public:
  ConsistencyCheck(const Book& book, const BookChecks& checks)
      : book_(book), info_(book.info()), checks_(checks), counter_("consistency", checks) {}

  /// The plies must come in rising order. Those entries that only a search can confirm are offered
  /// to the sample, if there is one.
  void check_ply(int ply, LeafSample* sample) {
    const PlyKeys keys(info_.coverage, ply);
    std::uint64_t before = 0;
    std::atomic<std::uint64_t> found = 0;
    for (const KeyRange& window : windows_of(keys)) {
      const Level level = read(keys, window);
      const std::vector<Replies> replies = find_replies(level);
      for_each_range(fmt::format("checking ply {}", ply), level.size(), 4096,
                     checks_.resources.threads, checks_.resources.observer,
                     [&](std::size_t first, std::size_t end) {
                       Leaves unconfirmed;
                       found += check_entries(level, replies, first, end, unconfirmed);
                       for (std::uint64_t& leaf : unconfirmed) leaf += before;
                       if (sample != nullptr) sample->offer(unconfirmed);
                     });
      before += level.size();
    }
    // The walk finds what is missing; the count finds what should not be there.
    const std::uint64_t held = info_.is_ours() ? info_.sections[ply - info_.first_ply].entries : 0;
    if (held > found)
      counter_.fail(fmt::format("ply {} has {} entries that no game reaches", ply, held - found));
  }

  [[nodiscard]] Summary summary() const {
    const char* remark = counter_.checked() == 0 ? "no entry follows from others"
                         : info_.complete        ? "completeness, and each entry against its moves"
                                                 : kWhereStored;
    return counter_.summary(remark, /*is_independent=*/true);
  }

 private:
  [[nodiscard]] std::vector<KeyRange> windows_of(const PlyKeys& keys) const {
    const std::vector<KeyRange> segments = keys.segments(keys.everything());
    const double bytes =
        memory_for(keys, keys.estimated_size()) + keys.estimated_size() * sizeof(Replies);
    const auto room = static_cast<double>(checks_.memory_for_positions) / 2 + 1;
    const std::size_t count = std::min(1 + static_cast<std::size_t>(bytes / room), segments.size());
    std::vector<KeyRange> windows;
    for (std::size_t window = 0; window < count; ++window) {
      windows.push_back({segments[window * segments.size() / count].first,
                         segments[(window + 1) * segments.size() / count - 1].end});
    }
    return windows;
  }

  Level read(const PlyKeys& keys, const KeyRange& window) {
    if (whole_ply_ && whole_ply_->ply() == keys.ply())
      return *std::exchange(whole_ply_, std::nullopt);
    Level level = walk(keys, {window}, checks_.resources);
    read_scores(book_, level, checks_.resources);
    return level;
  }

  /// Empty for the deepest ply.
  std::vector<Replies> find_replies(const Level& level) {
    if (level.ply() == info_.coverage.ply) return {};
    std::vector<Replies> replies(level.size());
    const PlyKeys keys(info_.coverage, level.ply() + 1);
    for (const KeyRange& window : windows_of(keys)) {
      Level children = read(keys, window);
      for_each_range(fmt::format("checking ply {}", level.ply()), level.size(), 4096,
                     checks_.resources.threads, checks_.resources.observer,
                     [&](std::size_t first, std::size_t end) {
                       for (std::size_t index = first; index < end; ++index)
                         replies[index].add(level.position(index), children);
                     });
      if (window == keys.everything()) whole_ply_ = std::move(children);
    }
    return replies;
  }

  /// Returns how many of these positions the book holds.
  std::uint64_t check_entries(const Level& level, const std::vector<Replies>& replies,
                              std::size_t first, std::size_t end, Leaves& unconfirmed) {
    std::uint64_t held = 0;
    std::uint64_t passed = 0;
    for (std::size_t index = first; index < end; ++index) {
      const Position position = level.position(index);
      if (position.is_over()) continue;
      const auto stored = level.score(index);
      if (!stored) {
        if (info_.complete) counter_.fail("missing from the book", position);
        continue;
      }
      ++held;
      auto derived = minimax(position, nullptr, info_.coverage.weak);
      if (!derived && !replies.empty()) derived = replies[index].score(position);
      if (!derived) {
        unconfirmed.push_back(index);
      } else if (derived == stored) {
        ++passed;
      } else {
        counter_.fail(fmt::format("the book has {}, but its moves give {}", *stored, *derived),
                      position, derived, stored);
      }
    }
    counter_.pass(passed);
    return held;
  }

  const Book& book_;
  const BookInfo& info_;
  const BookChecks& checks_;
  FaultCounter counter_;
  std::optional<Level> whole_ply_;  // The next one, if it fits in a window.
};

/// No move may be better than the entry, and the one that the book plays must be as good.
void check_moves_of(const Book& book, const Position& position, int score, FaultCounter& counter) {
  const auto played = book.stored_move(position);
  bool is_compared = false;
  for (const int column : position.legal_moves()) {
    const Position next = position.after(column);
    const auto reply = next.is_over() ? minimax(next, nullptr, book.info().coverage.weak)
                                      : stored_score(book, next);
    const bool is_played = played && played->column == column;
    if (reply ? -*reply > score || (is_played && -*reply < score)
              : is_played && next.stones() <= book.deepest_ply()) {
      return counter.fail(
          fmt::format("the book has {}, but column {} does not bear that out", score, column + 1),
          position);
    }
    is_compared = is_compared || reply;
  }
  if (is_compared) counter.pass();
}

/// A book by cost has only some positions of each ply, so its entries are listed, not walked.
void check_cost_book(const Book& book, Solver& solver, const BookChecks& checks) {
  FaultCounter counter("consistency", checks);
  LeafSample chosen(checks.sample, checks.seed);
  for_each_entry(book, checks.resources, [&](const Position& position, int score) {
    chosen.offer({chosen.offered()});
    check_moves_of(book, position, score, counter);
  });
  checks.on_result(counter.summary(kWhereStored, /*is_independent=*/true));
  checks.on_result(check_listed_entries(book, chosen, solver, checks));
}

}  // namespace

void check_book(const Book& book, Solver& solver, const BookChecks& checks) {
  checks.on_result(check_integrity(book));
  if (book.info().cost > 0) return check_cost_book(book, solver, checks);
  const Coverage& coverage = book.info().coverage;
  // A header may claim more positions than this machine could ever have made, or can walk.
  require_room(memory_for(coverage), coverage.ply, checks.resources);
  std::map<int, LeafSample> samples;
  for (const Root& root : coverage.roots) samples.try_emplace(root.ply, checks.sample, checks.seed);
  {
    ConsistencyCheck consistency(book, checks);
    for (int ply = book.info().first_ply; ply <= coverage.ply; ++ply)
      consistency.check_ply(ply, samples.contains(ply) ? &samples.at(ply) : nullptr);
    checks.on_result(consistency.summary());
  }
  for (auto& [ply, sample] : samples)
    checks.on_result(check_leaves(book, ply, sample, solver, checks));
}

}  // namespace fourfold::core
