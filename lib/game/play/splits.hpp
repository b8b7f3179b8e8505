#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/connect4/position.hpp"

namespace fourfold::core {

/// Divides all positions into named parts, such as one to train on and one to test with. The part
/// depends on nothing but the position, up to mirror image, and the names and shares.
class Splits {
 public:
  /// Reads `train=0.9,test=0.1`, in any order. Throws InputError.
  explicit Splits(std::string_view text);

  [[nodiscard]] const std::string& part_of(const Position& position) const;
  /// Throws InputError unless a part has that name.
  void require_part(std::string_view name) const;

 private:
  struct Part {
    std::string name;
    double share;
  };
  std::vector<Part> parts_;  // By name.
};

}  // namespace fourfold::core
