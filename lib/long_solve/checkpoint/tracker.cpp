#include "long_solve/checkpoint/tracker.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace fourfold::core::checkpoint {
namespace {

/// About 4 MB in a file, and 40 MB in memory.
constexpr std::size_t kResultsToKeep = 1 << 18;
constexpr std::size_t kResultsToShow = 1 << 12;
constexpr int kNoPeer = -1;

}  // namespace

Tracker::Tracker(int threads, bool keeps_work)
    : threads_(threads),
      keeps_work_(keeps_work),
      results_(keeps_work ? kResultsToKeep : kResultsToShow),
      open_(keeps_work),
      roots_(threads),
      goals_(threads) {}

bool Tracker::visit(int thread, std::vector<OpenTest> path, std::uint64_t nodes,
                    std::optional<Goal> goal) {
  const std::lock_guard lock(mutex_);
  count(nodes, kNoPeer);
  const Test& root = path.front().test;
  const bool joins = std::exchange(roots_[thread], root) != root && open_.find(root) != nullptr;
  bool is_overtaken = false;
  std::vector<Presence> places;
  for (OpenTest& open : path) {
    is_overtaken = is_decided(open.test);
    if (is_overtaken) break;
    const std::uint64_t new_nodes = std::min(open.nodes, nodes);
    places.push_back({std::move(open), 1, new_nodes});
  }
  goals_[thread].clear();
  if (goal && !places.empty()) goals_[thread].push_back(std::move(*goal));
  open_.place(thread, std::move(places));
  return keeps_work_ && (joins || is_overtaken);
}

void Tracker::leave(int thread) {
  const std::lock_guard lock(mutex_);
  open_.place(thread, {});
  roots_[thread] = {};
  goals_[thread].clear();
}

void Tracker::decide(Result result) {
  const std::lock_guard lock(mutex_);
  add(std::move(result), kNoPeer);
}

Known Tracker::known(const std::string& position) const {
  const std::lock_guard lock(mutex_);
  return results_.of(position);
}

/// Where one good move is enough, all threads stay with the move that has had the most work. Where
/// all moves are needed, they spread out, and first finish what somebody has begun and left.
bool Tracker::advise(int thread, const Test& test, bool should_succeed,
                     std::vector<Move>& moves) const {
  const std::lock_guard lock(mutex_);
  for (Move& move : moves) {
    move.is_begun = open_.find(move.test) != nullptr;
    move.is_advised = true;
  }
  if (!keeps_work_) return should_succeed;

  const OpenTest* own = open_.find(test);
  should_succeed = should_succeed && (own == nullptr || own->moves_left >= own->moves);
  using Rank = std::tuple<bool, int, std::uint64_t>;
  std::vector<Rank> ranks;
  for (Move& move : moves) {
    move.known = results_.of(move.test.position);
    const OpenTest* open = open_.find(move.test);
    const int threads = open_.threads_in(move.test, thread);
    ranks.emplace_back(!move.known.decides(move.test.target), should_succeed ? 0 : -threads,
                       open != nullptr && (should_succeed || threads == 0) ? open->nodes : 0);
  }
  const Rank best = *std::max_element(ranks.begin(), ranks.end());
  for (std::size_t move = 0; move < moves.size(); ++move)
    moves[move].is_advised = ranks[move] == best;
  return should_succeed;
}

void Tracker::resume(const Work& work) {
  const std::lock_guard lock(mutex_);
  nodes_ = work.nodes;
  for (const Result& result : work.results) results_.add(result);
  std::vector<Presence> places;
  for (const OpenTest& open : work.open) {
    if (!is_decided(open.test)) places.push_back({open});
  }
  open_.place(0, std::move(places));
  open_.place(0, {});
}

Work Tracker::work() {
  const std::lock_guard lock(mutex_);
  return {.nodes = nodes_, .results = results_.all(), .open = open_.all()};
}

std::vector<OpenTest> Tracker::open_tests() {
  const std::lock_guard lock(mutex_);
  return open_.all();
}

std::uint64_t Tracker::nodes() const {
  const std::lock_guard lock(mutex_);
  return nodes_;
}

std::optional<Goal> Tracker::hardest_goal() const {
  const std::lock_guard lock(mutex_);
  std::optional<Goal> hardest;
  std::uint64_t most_nodes = 0;
  for (const std::vector<Goal>& goals : goals_) {
    for (const Goal& goal : goals) {
      const OpenTest* open = open_.find(goal.test);
      if (open == nullptr || open->nodes < most_nodes) continue;
      most_nodes = open->nodes;
      hardest = goal;
    }
  }
  return hardest;
}

std::optional<Goal> Tracker::goal_of(int thread) const {
  const std::lock_guard lock(mutex_);
  return goals_[thread].empty() ? std::nullopt : std::optional(goals_[thread][0]);
}

bool Tracker::is_goal(const Test& test) const {
  const std::lock_guard lock(mutex_);
  return std::any_of(goals_.begin(), goals_.end(), [&](const std::vector<Goal>& goals) {
    return std::any_of(goals.begin(), goals.end(),
                       [&](const Goal& goal) { return goal.test == test; });
  });
}

void Tracker::connect(int peers) {
  const std::lock_guard lock(mutex_);
  peers_.assign(peers, {results_.all()});
  goals_.resize(threads_ + peers);
}

News Tracker::tell(int peer) {
  const std::lock_guard lock(mutex_);
  Peer& to = peers_[peer];
  News news{std::exchange(to.untold_nodes, 0), std::exchange(to.untold, {}),
            open_.tell(threads_ + peer, std::exchange(to.is_new, false))};
  for (int party = 0; party < std::ssize(goals_); ++party) {
    if (party != threads_ + peer)
      news.goals.insert(news.goals.end(), goals_[party].begin(), goals_[party].end());
  }
  return news;
}

void Tracker::hear(int peer, News news) {
  const std::lock_guard lock(mutex_);
  count(news.nodes, peer);
  for (Result& result : news.results) add(std::move(result), peer);
  std::erase_if(news.places, [&](const Presence& place) { return is_decided(place.open.test); });
  open_.place(threads_ + peer, std::move(news.places));
  goals_[threads_ + peer] = std::move(news.goals);
}

bool Tracker::is_decided(const Test& test) const {
  return results_.of(test.position).decides(test.target);
}

/// A result costs what all threads and runs have put into its test.
void Tracker::add(Result result, int from_peer) {
  Known known;
  known.add(result);
  result.nodes = std::max(result.nodes, open_.close(result.test.position, known));
  if (!results_.add(result)) return;
  for (int peer = 0; peer < std::ssize(peers_); ++peer) {
    if (peer != from_peer) peers_[peer].untold.push_back(result);
  }
}

void Tracker::count(std::uint64_t nodes, int from_peer) {
  nodes_ += nodes;
  for (int peer = 0; peer < std::ssize(peers_); ++peer) {
    if (peer != from_peer) peers_[peer].untold_nodes += nodes;
  }
}

}  // namespace fourfold::core::checkpoint
