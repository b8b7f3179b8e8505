#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "game/connect4/sampler.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

/// Divides all positions into named parts, such as one to train on and one to test with. The part
/// depends on nothing but the position, up to mirror image, and the names and shares.
class Splits {
 public:
  /// Reads `train=0.9,test=0.1`, in any order. Throws InputError.
  explicit Splits(std::string_view text);

  [[nodiscard]] const std::string& part_of(const Position& position) const;
  /// Throws InputError unless a part has that name.
  void require_part(const std::string& name) const;

 private:
  std::map<std::string, double> shares_;
};

struct Balance {
  bool by_outcome = false;
  bool by_ply = false;

  /// Reads `outcome`, `ply` or `outcome,ply`. Throws InputError.
  static Balance parse(std::string_view text);
};

/// Which positions a data set is to have.
struct Recipe {
  std::uint64_t count = 0;
  Sampling sampling;
  std::optional<int> level;  ///< Of both players; nothing for random games.
  bool is_unforced = false;
  Balance balance;
  std::optional<Splits> splits;
  std::string part;  ///< If not empty, only positions of this part of the splits are drawn.
};

struct Harvest {
  std::uint64_t count = 0;  ///< Fewer than asked for only if no more were found.
  bool is_even = true;      ///< False if some kind of position was too rare for the balance.
};

/// Draws unfinished positions, never two that are equal up to mirror image. They depend on the
/// recipe alone, and not on the solver's threads, memory or book. Throws InputError before any
/// work.
Harvest draw_data_set(Solver& solver, const Recipe& recipe, const Observer& observer,
                      const std::function<void(const Moves&, const Position&)>& take);

}  // namespace fourfold::core
