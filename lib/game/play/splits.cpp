#include <cmath>

#include "game/play/data_set.hpp"
#include "game/play/dice.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// No user would choose it as a seed, so a part has nothing to do with a level's dice.
constexpr std::uint64_t kSplitSeed = 0x73706c6974;

bool is_plain_name(std::string_view name) {
  return !name.empty() && is_letter(name[0]) && std::ranges::all_of(name, [](char c) {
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
    if (!shares_.emplace(trim(sides[0]), *share).second)
      throw InputError(quote(trim(sides[0])) + " is named twice");
    total += *share;
  }
  if (std::abs(total - 1) > 1e-6)
    throw InputError(fmt::format("the shares add up to {:g}, not to 1", total));
}

const std::string& Splits::part_of(const Position& position) const {
  double place =
      static_cast<double>(Dice(kSplitSeed, position.folded_key()).next() >> 11) * 0x1p-53;
  for (const auto& [name, share] : shares_) {
    if (place < share) return name;
    place -= share;
  }
  return shares_.rbegin()->first;
}

void Splits::require_part(const std::string& name) const {
  if (!shares_.contains(name)) throw InputError("the split has no part " + quote(name));
}

}  // namespace fourfold::core
