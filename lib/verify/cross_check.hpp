#pragma once

#include <optional>
#include <string>

#include "notation/record.hpp"
#include "search/solver.hpp"

namespace fourfold {

/// One position's score, by every way that there is to get it.
struct Opinions {
  int mtdf = 0;
  int null_window = 0;
  int mirror = 0;
  std::optional<KnownScore> expected;

  [[nodiscard]] bool agree() const;
  [[nodiscard]] std::string describe() const;
};

/// Three solvers that share no table and use no book, so that none can read another's answer back.
/// The null-window one also goes without every shortcut: an unsound one cannot agree with itself.
class CrossChecker {
 public:
  CrossChecker(Board board, int threads, std::size_t memory);

  /// With `weak`, only outcomes are found and compared.
  Opinions check(const Position& position, std::optional<KnownScore> expected, bool weak,
                 const Seat& seat);
  bool help(const Seat& seat) {
    return plain_.help(seat) || usual_.help(seat) || mirror_.help(seat);
  }

 private:
  Solver usual_;
  Solver mirror_;
  Solver plain_;
};

}  // namespace fourfold
