#include "amazons/notation/grid.hpp"
#include "amazons/notation/position_reader.hpp"
#include "amazons/player/player.hpp"
#include "fuzz/fuzzing.hpp"

namespace fourfold::core {
namespace {

using namespace amazons;

void read_positions(const std::string& text) {
  PositionReader reader(bytes_of(text), State());
  for (PositionEntry entry; reader.next(entry, Wait{}) == Arrival::kReady;) {
    if (!entry.error.empty()) continue;
    for (const std::string& written : {draw_board(entry.state), format_line_grid(entry.state)}) {
      PositionEntry again;
      PositionReader(bytes_of(written), State()).next(again, Wait{});
      expect(again.error.empty() && again.state == entry.state);
    }
  }
}

}  // namespace

/// The first byte chooses the reader or the protocol.
void fuzz(const std::string& bytes) {
  if (bytes.empty()) return;
  static Player player({}, {.nodes = 1});
  player.input.emplace(bytes_of(bytes.substr(1)));
  player.send = ignore_note;
  player.game = Game(State(kSmallestSize));
  switch (bytes[0]) {
    case 'g': return serve_gtp(player, false);
    case 'b': return play_botzone(player);
    case 't': return static_cast<void>(play_tournament(player, kWhite, kBlack));
    default: return read_positions(bytes.substr(1));
  }
}

}  // namespace fourfold::core
