#include "books/bookgen/assembler.hpp"

#include "game/connect4/history.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

bool has_upper_plies(const Coverage& coverage) { return coverage.first_ply() < coverage.ply; }

/// Minimax turned round: once all leaves have passed, each parent has the best of its moves.
void offer_to_parents(const Position& leaf, int score, Level& parents) {
  for (int column = 0; column < leaf.board().width(); ++column) {
    const auto before = before_move(leaf, column);
    if (const auto parent = before ? parents.find(*before) : std::nullopt)
      parents.raise_score(*parent, -score);
  }
}

}  // namespace

Assembler::Assembler(const Coverage& coverage, const Resources& resources)
    : weak_(coverage.weak), resources_(resources), writer_(coverage, Origin::kSolved, resources) {
  if (has_upper_plies(coverage)) levels_ = walk(coverage.up_to(coverage.ply - 1), resources);
}

double Assembler::memory_needed(const Coverage& coverage) {
  // A byte for each leaf is room for the compressed book.
  return PlyKeys(coverage, coverage.ply).estimated_size() +
         (has_upper_plies(coverage) ? memory_for(coverage.up_to(coverage.ply - 1)) : 0);
}

void Assembler::add(Level& leaves) {
  for_each_range(fmt::format("backing up ply {}", leaves.ply()), leaves.size(), 4096,
                 resources_.threads, resources_.observer, [&](std::size_t first, std::size_t end) {
                   for (std::size_t leaf = first; leaf < end; ++leaf) {
                     const Position position = leaves.position(leaf);
                     const auto by_rules = minimax(position, nullptr, weak_);
                     const int score = by_rules ? *by_rules : leaves.score(leaf).value();
                     leaves.set_score(leaf, score);
                     if (!levels_.empty()) offer_to_parents(position, score, levels_.back());
                   }
                 });
  writer_.add(leaves);
}

std::string Assembler::finish() {
  back_up(levels_, weak_, resources_);
  for (; !levels_.empty(); levels_.pop_back()) writer_.add(levels_.back());
  return writer_.finish();
}

}  // namespace fourfold::core
