#include "files/records/record.hpp"

#include <algorithm>

#include "game/connect4/history.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {

void refuse_mixed_beginners(std::span<const Turn> turns,
                            const std::function<void(std::size_t, const char*)>& refuse) {
  if (std::ranges::find(turns, Turn::kSecondAhead) == turns.end()) return;
  for (std::size_t index = 0; index < turns.size(); ++index) {
    if (turns[index] == Turn::kConvention)
      refuse(index,
             "the second player is ahead in another board, so either side may be to move in this "
             "one; name that side, or the layout");
  }
}

std::optional<Moves> Record::moves() const {
  if (!is_move_list) return find_moves_to(position);
  Moves columns;
  play_moves(text, position.board(), zero_based, &columns);
  return columns;
}

std::string Record::refusal() const { return fmt::format("{}:{}: {}", source, line, error); }
std::string Record::note() const { return fmt::format("line {}: {}", line, error); }

}  // namespace fourfold::core
