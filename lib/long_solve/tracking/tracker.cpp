#include "long_solve/tracking/tracker.hpp"

#include <utility>

namespace fourfold::core {

using checkpoint::OpenTest;
using checkpoint::ProvenBounds;
using checkpoint::Result;
using checkpoint::Test;

namespace {

/// About two milliseconds. With many threads it is more, so that they seldom meet in the tracker.
constexpr std::uint64_t kCostlyNodes = 4096;
constexpr int kThreadsAtFullRate = 8;
/// About 4 MB in a file, and 40 MB in memory.
constexpr std::size_t kResultsToKeep = 1 << 18;
constexpr std::size_t kResultsToShow = 1 << 12;

Bits key_of(const Test& test) {
  Bits key = 0;
  for (auto byte = test.position.rbegin(); byte != test.position.rend(); ++byte)
    key = key << 8 | static_cast<unsigned char>(*byte);
  return key;
}

Bounds bounds_of(const ProvenBounds& known) { return Bounds{} & Bounds{known.lower, known.upper}; }

}  // namespace

std::string checkpoint_key(const Position& position) {
  std::string bytes;
  for (Bits key = position.folded_key(); 8 * std::ssize(bytes) < position.board().bits(); key >>= 8)
    bytes += static_cast<char>(key);
  return bytes;
}

Tracker::Tracker(Solver& solver, bool keeps_work, int processes)
    : solver_(solver),
      keeps_work_(keeps_work),
      costly_nodes_(kCostlyNodes *
                    std::max(solver.options().threads * processes / kThreadsAtFullRate, 1)),
      has_other_sources_(processes > 1),
      threads_(solver.options().threads),
      results_(keeps_work ? kResultsToKeep : kResultsToShow),
      open_(keeps_work) {
  solver.set_watcher(*this);
}

// What the searching threads call.

Watcher::Recalled Tracker::recall(int thread, const Position& position) const {
  if (!has_other_sources_ && threads_[thread].root.position.empty()) return {};
  const std::lock_guard lock(mutex_);
  const ProvenBounds known = results_.of(checkpoint_key(position));
  return {bounds_of(known), known.nodes};
}

void Tracker::leave(int thread) noexcept {
  threads_[thread].known.reset();
  threads_[thread].is_helping = false;
  if (threads_[thread].root.position.empty()) return;
  threads_[thread].root = {};
  const std::lock_guard lock(mutex_);
  open_.place(thread, {});
  goals_.erase(thread);
}

bool Tracker::visit(int thread, std::span<const Step> path, std::uint64_t new_nodes) {
  std::vector<ActiveTest> places;
  for (const Step& step : path) {
    OpenTest open{{checkpoint_key(step.position), step.target},
                  places.empty() ? Test{} : places.back().open.test,
                  step.nodes,
                  static_cast<std::uint16_t>(step.moves_failed + step.moves_left),
                  static_cast<std::uint16_t>(step.moves_left)};
    places.push_back({std::move(open), 1, std::min(step.nodes, new_nodes)});
  }
  Thread& own = threads_[thread];
  const bool is_new_root = std::exchange(own.root, places[0].open.test) != places[0].open.test;

  const std::lock_guard lock(mutex_);
  count(new_nodes, kNoPeer);
  const bool joins = is_new_root && open_.find(own.root) != nullptr;
  const auto is_decided = [&](const ActiveTest& it) { return results_.decide(it.open.test); };
  places.erase(std::find_if(places.begin(), places.end(), is_decided), places.end());
  const bool is_overtaken = places.size() < path.size();
  goals_.erase(thread);
  if (own.known && !own.is_helping && !places.empty())
    goals_.insert({thread, {own.root, *own.known}});
  open_.place(thread, places);
  return keeps_work_ && (joins || is_overtaken);
}

void Tracker::decide(const Position& position, int target, Bounds bounds, std::uint64_t nodes) {
  const bool reached = bounds.lower >= target;
  const Test test{checkpoint_key(position), reached ? bounds.lower : bounds.upper + 1};
  const std::lock_guard lock(mutex_);
  add({test, reached, nodes}, kNoPeer);
}

/// Where one good move is enough, all threads stay with the move that has had the most work. Where
/// all moves are needed, they spread out, and first finish what somebody has begun and left.
bool Tracker::advise(int thread, const Position& position, int target, bool should_succeed,
                     std::span<Move> moves) {
  const Test parent{checkpoint_key(position), target};
  std::vector<Test> tests;
  for (const Move& move : moves) tests.push_back({checkpoint_key(move.position), move.target});

  const std::lock_guard lock(mutex_);
  const OpenTest* own = open_.find(parent);
  if (keeps_work_ && own != nullptr && own->moves_left < own->moves) should_succeed = false;
  std::vector<std::tuple<bool, int, std::uint64_t>> ranks(moves.size());
  for (std::size_t move = 0; move < moves.size(); ++move) {
    const OpenTest* open = open_.find(tests[move]);
    moves[move].is_begun = open != nullptr;
    if (!keeps_work_) continue;
    moves[move].known = bounds_of(results_.of(tests[move].position));
    const int others = should_succeed ? 0 : open_.threads_in(tests[move], thread);
    ranks[move] = {!moves[move].known.decides(moves[move].target), -others,
                   open != nullptr && others == 0 ? open->nodes : 0};
  }
  const auto best = *std::max_element(ranks.begin(), ranks.end());
  for (std::size_t move = 0; move < moves.size(); ++move)
    moves[move].is_advised = ranks[move] == best;
  return should_succeed;
}

bool Tracker::help(const ThreadContext& context) {
  struct Unwanted {};
  if (solver_.help(context)) return true;
  const std::optional<Status> hardest = status();
  if (!hardest) return false;
  const Test& test = hardest->goal.test;
  const ThreadContext while_wanted{context.thread, [&] {
                                     context.heartbeat();
                                     if (!is_goal(test)) throw Unwanted{};
                                   }};
  threads_[context.thread].is_helping = true;
  try {
    Budget unlimited;
    const Bounds bounds = solver_.test(position_of(test), test.target, unlimited, while_wanted);
    // It may have been too cheap here to be told.
    decide(position_of(test), test.target, bounds, unlimited.nodes_spent);
  } catch (const Unwanted&) {
    // Its owner has the result, or has given up.
  }
  threads_[context.thread].is_helping = false;
  return true;
}

std::optional<Tracker::Status> Tracker::status(std::optional<int> thread) const {
  const std::lock_guard lock(mutex_);
  const Goal* hardest = nullptr;
  std::uint64_t most_nodes = 0;
  for (const auto& [party, goal] : goals_) {
    const OpenTest* open = open_.find(goal.test);
    if (party != thread.value_or(party) || open == nullptr || open->nodes < most_nodes) continue;
    most_nodes = open->nodes;
    hardest = &goal;
  }
  if (hardest == nullptr) return std::nullopt;
  return Status{*hardest, results_.of(hardest->test.position).nodes,
                open_.busiest_path(hardest->test)};
}

// What a checkpoint calls.

bool Tracker::is_possible(const Test& test) const {
  const Board board = solver_.options().board;
  if (std::abs(test.target) > board.cells() / 2 + 1) return false;
  for (int column = 0; column < board.width(); ++column) {
    if (board.column_of(key_of(test), column) == 0) return false;
  }
  return checkpoint_key(position_of(test)) == test.position;
}

std::optional<bool> Tracker::search(const Test& test, std::uint64_t nodes,
                                    const ThreadContext& context) {
  Budget budget{.nodes = nodes};
  const Bounds found = solver_.test(position_of(test), test.target, budget, context);
  return found.decides(test.target) ? std::optional(found.lower >= test.target) : std::nullopt;
}

void Tracker::learn(const Result& result) {
  has_other_sources_ = true;
  teach_solver(result);
  const std::lock_guard lock(mutex_);
  add(result, kNoPeer);
}

void Tracker::reopen(const std::vector<OpenTest>& tests) {
  const std::lock_guard lock(mutex_);
  std::vector<ActiveTest> idle;
  for (const OpenTest& open : tests) {
    if (!results_.decide(open.test)) idle.push_back({open});
  }
  open_.place(0, idle);
}

checkpoint::Snapshot Tracker::snapshot() {
  const std::lock_guard lock(mutex_);
  return {.nodes = nodes_, .results = results_.all(), .open = open_.all()};
}

// What talks to other processes.

void Tracker::connect(int peers) {
  const std::lock_guard lock(mutex_);
  peers_.assign(peers, {{.results = results_.all()}});
}

SearchUpdate Tracker::tell(int peer) {
  const int its_party = static_cast<int>(threads_.size()) + peer;
  const std::lock_guard lock(mutex_);
  SearchUpdate update = std::exchange(peers_[peer].untold, {});
  update.places = open_.tell(its_party, std::exchange(peers_[peer].is_new, false));
  for (const auto& [party, goal] : goals_) {
    if (party != its_party) update.goals.push_back(goal);
  }
  return update;
}

void Tracker::hear(int peer, SearchUpdate update) {
  const int party = static_cast<int>(threads_.size()) + peer;
  for (const Result& result : update.results) teach_solver(result);
  const std::lock_guard lock(mutex_);
  count(update.nodes, peer);
  for (Result& result : update.results) add(std::move(result), peer);
  std::erase_if(update.places, [&](const ActiveTest& it) { return results_.decide(it.open.test); });
  open_.place(party, update.places);
  goals_.erase(party);
  for (Goal& goal : update.goals) goals_.emplace(party, std::move(goal));
}

Position Tracker::position_of(const Test& test) const {
  return Position::from_key(solver_.options().board, key_of(test));
}

bool Tracker::is_goal(const Test& test) const {
  const std::lock_guard lock(mutex_);
  return std::any_of(goals_.begin(), goals_.end(),
                     [&](const auto& entry) { return entry.second.test == test; });
}

/// The tracker is asked only in costly nodes. Through the table, all others profit too.
void Tracker::teach_solver(const Result& result) {
  solver_.learn(position_of(result.test), bounds_of(ProvenBounds().add(result)), result.nodes);
}

/// A result costs what all threads and runs have put into its test.
void Tracker::add(Result result, int from_peer) {
  result.nodes = std::max(result.nodes, open_.close(result));
  if (!results_.add(result)) return;
  for (int peer = 0; peer < std::ssize(peers_); ++peer) {
    if (peer != from_peer) peers_[peer].untold.results.push_back(result);
  }
}

void Tracker::count(std::uint64_t nodes, int from_peer) {
  nodes_ += nodes;
  for (int peer = 0; peer < std::ssize(peers_); ++peer) {
    if (peer != from_peer) peers_[peer].untold.nodes += nodes;
  }
}

}  // namespace fourfold::core
