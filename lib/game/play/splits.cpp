#include "game/play/splits.hpp"

#include <cmath>

#include "game/play/dice.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// No user would choose it as a seed, so a part has nothing to do with a level's dice.
constexpr std::uint64_t kSplitSeed = 0x73706c6974;

bool is_plain_name(std::string_view name) {
  return !name.empty() && is_letter(name[0]) && std::all_of(name.begin(), name.end(), [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '-';
  });
}

}  // namespace

Splits::Splits(std::string_view text) {
  double total = 0;
  for (const std::string_view item : split(text, ",")) {
    const auto sides = split(item, "=");
    const auto share = sides.size() == 2 ? parse_number<double>(trim(sides[1])) : std::nullopt;
    if (!share || !(*share > 0) || !is_plain_name(trim(sides[0])))
      throw InputError(quote(item) + " is not a name and its share, such as train=0.9");
    parts_.push_back({std::string(trim(sides[0])), *share});
    total += *share;
  }
  if (std::abs(total - 1) > 1e-6)
    throw InputError(fmt::format("the shares add up to {:g}, not to 1", total));
  std::sort(parts_.begin(), parts_.end(), [](auto& a, auto& b) { return a.name < b.name; });
  const auto twin = std::adjacent_find(parts_.begin(), parts_.end(),
                                       [](auto& a, auto& b) { return a.name == b.name; });
  if (twin != parts_.end()) throw InputError(quote(twin->name) + " is named twice");
}

const std::string& Splits::part_of(const Position& position) const {
  double place =
      static_cast<double>(Dice(kSplitSeed, position.folded_key()).next() >> 11) * 0x1p-53;
  for (const Part& part : parts_) {
    if (place < part.share) return part.name;
    place -= part.share;
  }
  return parts_.back().name;
}

void Splits::require_part(std::string_view name) const {
  if (std::none_of(parts_.begin(), parts_.end(), [&](auto& part) { return part.name == name; }))
    throw InputError("the split has no part " + quote(name));
}

}  // namespace fourfold::core
