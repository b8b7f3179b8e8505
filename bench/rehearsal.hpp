#pragma once

#include "game/search/driver.hpp"
#include "game/search/kernel/negamax.hpp"
#include "policy_fitter.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Runs the real search, and now and then plays a choice through once for each move, always from
/// the same lemmas and history. So a move gets credit for leading to what is proven already.
template <class Shape>
class Rehearsal {
  using Visit = FOURFOLD_ISA::Visit<Shape>;

 public:
  Rehearsal(Board board, const Policy& policy)
      : lemmas_(board, kLemmaBytes, 1),
        table_(board, 0),
        search_({.board = board,
                 .policy = &policy,
                 .table_horizon = INT_MAX,
                 .lemmas = &lemmas_,
                 .table = &table_}) {}

  /// Works towards the position's score for at most so many nodes, and returns all that it has
  /// spent.
  std::uint64_t run(const Position& position, std::optional<int> first_guess,
                    std::uint64_t most_nodes, std::vector<Choice>& choices) {
    const std::uint64_t spent_before = search_.stats().nodes;
    TargetChooser chooser(position, Driver::kMtdf, first_guess, false);
    search_.start_position();
    std::uint64_t nodes = 0;
    for (Bounds known = possible_scores(position); !known.is_exact() && nodes < most_nodes;) {
      search_.begin(position, chooser.next(known, nodes));
      for (; nodes < most_nodes && !search_.advance(1); ++nodes) consider(choices);
      known &= search_.answer();
      search_.end();
    }
    return search_.stats().nodes - spent_before;
  }

 private:
  static constexpr std::size_t kLemmaBytes = 512 * kKiB;
  static constexpr std::int64_t kMostNodes = 30'000;
  /// Putting the lemmas back takes as long as so many nodes.
  static constexpr std::int64_t kNodesToRestore = 60;

  /// Each band of horizons gets the same time, since a better order gains as much in any of them.
  void consider(std::vector<Choice>& choices) {
    ++turns_;
    Visit& visit = search_.deepest_[-1];
    std::int64_t& spent = spent_[std::min<std::size_t>(visit.horizon / 4, spent_.size() - 1)];
    if (visit.column == Visit::kFrozenGame || !visit.failed.empty() || !visit.open.several() ||
        !search_.order_.is_by_policy(visit) || 2 * spent > turns_)
      return;
    Choice choice{search_.order_.role_of(visit)};
    std::vector<int> columns{visit.column};
    for (const int column : visit.open) {
      if (column != visit.column) columns.push_back(column);
    }
    for (const int column : columns)
      choice.moves.push_back({search_.order_.features().bytes(column)});

    const std::vector<Visit> path(search_.path_.data(), search_.deepest_ + 1);
    const History<Shape> history = search_.order_.history();
    void* const buckets = &lemmas_.view(0)[0];
    std::memcpy(saved_lemmas_.data(), buckets, lemmas_.bytes_in_use());
    std::int64_t limit = kMostNodes;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::int64_t nodes = play_through(visit, columns[index], limit);
      choice.moves[index].nodes = static_cast<float>(nodes);
      spent += nodes + kNodesToRestore;
      search_.deepest_ = std::copy(path.begin(), path.end(), search_.path_.data()) - 1;
      search_.answer_.reset();
      search_.order_.history() = history;
      std::memcpy(buckets, saved_lemmas_.data(), lemmas_.bytes_in_use());
      if (index == 0 && nodes == kMostNodes) return;
      if (index == 0) limit = std::min(6 * nodes + 60, 3 * kMostNodes);
    }
    choices.push_back(std::move(choice));
  }

  std::int64_t play_through(Visit& visit, int column, std::int64_t limit) {
    visit.column = column;
    search_.enter_child(visit, *search_.deepest_);
    std::int64_t nodes = 1;
    while (nodes < limit && !search_.advance(1) && search_.deepest_ > &visit) ++nodes;
    return nodes;
  }

  LemmaStore lemmas_;
  TranspositionTable table_;
  Negamax<Shape> search_;
  std::vector<char> saved_lemmas_ = std::vector<char>(kLemmaBytes);
  std::int64_t turns_ = 0;
  std::array<std::int64_t, 9> spent_{};
};

}  // namespace fourfold::core::FOURFOLD_ISA
