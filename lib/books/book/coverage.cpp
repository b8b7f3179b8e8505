#include "books/book/coverage.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "game/connect4/history.hpp"
#include "game/connect4/huffman.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// Of two equal roots the deeper comes first, and so makes the other needless.
auto order_of(const Root& root) {
  return std::tuple(root.position.stones(), folded_huffman_key(root.position), -root.ply);
}

std::optional<Moves> moves_to_either(const Position& root, const Position& position,
                                     const Position& image) {
  auto moves = find_moves_between(root, position);
  return moves ? moves : find_moves_between(root, image);
}

/// The game that spells a root of which only the stones are known. It is the same for a position
/// and its mirror image, and empty if none is found.
Moves plain_spelling(const Position& root) {
  const bool is_folded = huffman_key(root) == folded_huffman_key(root);
  return find_moves_to(is_folded ? root : root.mirrored()).value_or(Moves());
}

}  // namespace

Coverage::Coverage(std::vector<Root> any_roots, bool only_outcomes) : weak(only_outcomes) {
  if (any_roots.empty()) throw InputError("a book needs a root");
  if (any_roots.size() > kMostRoots)
    throw InputError(fmt::format("a book may have at most {} roots", kMostRoots));
  std::stable_sort(any_roots.begin(), any_roots.end(),
                   [](const Root& a, const Root& b) { return order_of(a) < order_of(b); });
  for (Root& root : any_roots) {
    const Position image = root.position.mirrored();
    if (std::any_of(roots.begin(), roots.end(), [&](const Root& earlier) {
          return earlier.ply >= root.ply && moves_to_either(earlier.position, root.position, image);
        })) {
      continue;
    }
    if (root.moves.empty()) root.moves = plain_spelling(root.position);
    if (!root.moves.empty()) root.position = Position(image.board(), root.moves);
    ply = std::max(ply, root.ply);
    roots.push_back(std::move(root));
  }
}

Coverage Coverage::up_to(int stones) const {
  if (stones < first_ply())
    throw InputError(fmt::format("the book starts at ply {}, after ply {}", first_ply(), stones));
  std::vector<Root> kept;
  for (const Root& root : roots) {
    if (root.position.stones() <= stones)
      kept.push_back({root.position, std::min(root.ply, stones), root.moves});
  }
  return {std::move(kept), weak};
}

std::string Coverage::describe() const {
  return fmt::format("{} {} book to ply {} from {}{}", weak ? "a weak" : "an exact", board().name(),
                     ply,
                     first_ply() == 0 ? "the start"
                                      : fmt::format("a root of {} stones (key {:x})", first_ply(),
                                                    folded_huffman_key(roots[0].position).low),
                     roots.size() > 1 ? fmt::format(" and {} more", roots.size() - 1) : "");
}

bool Coverage::operator==(const Coverage& other) const {
  return board() == other.board() && weak == other.weak &&
         std::equal(roots.begin(), roots.end(), other.roots.begin(), other.roots.end(),
                    [](const Root& a, const Root& b) { return order_of(a) == order_of(b); });
}

std::vector<Sides> each_of(Sides sides) {
  return sides == Sides::kBoth ? std::vector{Sides::kFirst, Sides::kSecond} : std::vector{sides};
}

std::string_view describe(Sides sides) {
  return sides == Sides::kFirst    ? "the first player"
         : sides == Sides::kSecond ? "the second player"
                                   : "both players";
}

std::optional<Moves> find_line(const Coverage& coverage, const Position& position) {
  const Position image = position.mirrored();
  for (const Root& root : coverage.roots) {
    const bool is_spelled = std::cmp_equal(root.moves.size(), root.position.stones());
    if (!is_spelled || root.ply < position.stones()) continue;
    if (auto line = moves_to_either(root.position, position, image)) {
      line->insert(line->begin(), root.moves.begin(), root.moves.end());
      return line;
    }
  }
  return std::nullopt;
}

}  // namespace fourfold::core
