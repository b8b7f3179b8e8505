#include "files/records/names.hpp"

#include <unordered_map>

#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

std::string bare_name(std::string_view name) {
  std::string bare = to_lower(name);
  std::erase_if(bare, [](char c) { return is_blank(c) || c == '_' || c == '-'; });
  return bare;
}

}  // namespace

UsualName usual_name(std::string_view name) {
  static const auto known = [] {
    using enum Role;
    std::unordered_map<std::string_view, UsualName> all;
    for (const auto& [role, names] : std::initializer_list<std::pair<Role, std::string_view>>{
             {kPosition,
              "position moves board movelist movesequence movestring sequence pos positions "
              "history "
              "observation state grid boards observations states"},
             {kHeading, "url urls link links address game games line lines opening openings"},
             {kTotal, "total totals sum grandtotal"},
             {kScore, "score scores"},
             {kOutcome, "outcome"},
             {kClass, "class target"},
             {kVagueMover, "player turn side players"},
             {kMover,
              "tomove mark sidetomove playertomove currentplayer curplayer nextplayer activeplayer "
              "toplay mover stm whoseturn currentturn playerturn marks"},
             {kWidth, "columns cols width"},
             {kHeight, "rows height"},
             {kLineLength, "inarow connect winlength"},
             {kConfiguration, "configuration config"},
             {kWeak, "weak #weak"},
             {kZeroBased, "zerobased #zerobased"}}) {
      for (const std::string_view one : split(names, " "))
        all.emplace(one, UsualName{role, static_cast<int>(all.size())});
    }
    return all;
  }();
  const auto found = name.size() > 40 ? known.end() : known.find(bare_name(name));
  return found == known.end() ? UsualName() : found->second;
}

bool is_same_name(std::string_view one, std::string_view other) {
  return one == other || bare_name(one) == bare_name(other);
}

const Cell* find_named(std::span<const Cell> cells, std::string_view name) {
  for (const Cell& cell : cells) {
    if (is_same_name(cell.name, name)) return &cell;
  }
  return nullptr;
}

const Cell* find_likeliest(std::span<const Cell> cells, Role role) {
  const Cell* best = nullptr;
  for (const Cell& cell : cells) {
    const UsualName name = usual_name(cell.name);
    if (name.role == role && (best == nullptr || name.rank < usual_name(best->name).rank))
      best = &cell;
  }
  return best;
}

}  // namespace fourfold::core
