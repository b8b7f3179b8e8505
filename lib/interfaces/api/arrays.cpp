#include "fourfold/arrays.hpp"

#include "files/records/record.hpp"
#include "game/notation/arrays.hpp"
#include "interfaces/api/bridge.hpp"
#include "interfaces/api/position_list.hpp"

namespace fourfold::v1 {
namespace {

NamedLayout layout_or_plain(std::string_view name) {
  return name.empty() ? NamedLayout() : with_public_errors([&] { return layout_named(name); });
}

}  // namespace

ArrayForm array_form(std::string_view layout, Size size) {
  const NamedLayout named = layout_or_plain(layout);
  return {named.shape(board_of(size)), BoardArrays(board_of(size), named.layout).has_letters()};
}

std::vector<std::int8_t> to_array(std::span<const Position> positions, std::string_view layout,
                                  Size size) {
  const BoardArrays arrays(board_of(size), layout_or_plain(layout).layout);
  require_size(positions, size);
  std::vector<std::int8_t> values(positions.size() * arrays.size());
  for (std::size_t index = 0; index < positions.size(); ++index)
    arrays.write(Access::inner(positions[index]), &values[index * arrays.size()]);
  return values;
}

std::vector<Position> from_array(std::span<const std::int8_t> values, std::string_view layout,
                                 Size size) {
  const BoardArrays arrays(board_of(size), layout_or_plain(layout).layout);
  const std::size_t step = arrays.size();
  std::vector<Turn> turns;
  auto positions = positions_from((values.size() + step - 1) / step, [&](std::size_t index) {
    const auto board = values.subspan(index * step, std::min(step, values.size() - index * step));
    if (!layout.empty())
      return Access::outer(with_public_errors([&] { return arrays.read(board); }));
    // The plain layout has two symbols for the second player, and is only a convention.
    const Position position = Position::from_cells(board, size);
    const auto surplus = 2 * std::count(board.begin(), board.end(), 1) - position.stones();
    turns.push_back(surplus < 0                             ? Turn::kSecondAhead
                    : surplus == 0 && position.stones() > 0 ? Turn::kConvention
                                                            : Turn::kCertain);
    return position;
  });
  refuse_mixed_beginners(turns, refuse_position);
  return positions;
}

}  // namespace fourfold::v1
