#include "amazons/notation/position_reader.hpp"

#include <algorithm>
#include <utility>

#include "amazons/notation/grid.hpp"
#include "amazons/notation/move_text.hpp"
#include "amazons/notation/sgf.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace fourfold::amazons {
namespace {

/// How long a pipe may take over the lines under a grid, which need not come at all.
constexpr Wait kLookAhead{250};

std::string content_of(std::string_view line) {
  return with_plain_spaces(trim(line.substr(0, line.find('#'))));
}

bool is_filler(std::string_view content) {
  return content.find_first_not_of(",; \t") == std::string_view::npos ||
         content.starts_with("```") || is_grid_border(content);
}

}  // namespace

Arrival PositionReader::next(PositionEntry& entry, Wait wait) {
  std::string line = std::exchange(leftover_, {});
  while (line.size() <= kLongestLine && is_filler(content_of(line))) {
    std::string_view arrived;
    if (const Arrival arrival = lines_.next(arrived, wait); arrival != Arrival::kReady)
      return arrival;
    line = arrived;
  }
  entry = {lines_.line_number()};
  try {
    if (line.size() > kLongestLine) throw InputError("the line is longer than 1 MiB");
    const std::string content = content_of(line);
    if (trim(line).starts_with('(')) {
      entry.state = read_tree(line);
    } else if (parse_grid_row(content)) {
      entry.state = read_grid(content);
    } else {
      Game game(start_);
      play_moves(game, content);
      entry.state = game.now();
    }
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  return Arrival::kReady;
}

State PositionReader::read_grid(std::string_view first_row) {
  std::vector<GridRow> rows{*parse_grid_row(first_row)};
  for (std::string line; rows.size() < std::min<std::size_t>(rows[0].cells.size(), 26) &&
                         lines_.await(line, heartbeat_);) {
    const std::string content = content_of(line);
    if (const auto row = parse_grid_row(content)) {
      rows.push_back(*row);
    } else if (!is_filler(content)) {
      leftover_ = line;
      break;
    }
  }
  std::optional<Colour> mover;
  while (!mover && leftover_.empty()) {
    const auto line = lines_.peek(0, kLookAhead);
    if (!line) break;
    const std::string content = content_of(*line);
    mover = parse_turn(content);
    if (!mover && !is_filler(content)) break;
    lines_.skip(1);
  }
  return state_of_grid(rows, mover, start_.mover());
}

State PositionReader::read_tree(std::string line) {
  SgfScanner scanner;
  std::string tree;
  do {
    const auto end =
        std::find_if(line.begin(), line.end(), [&](char c) { return scanner.pass(c); });
    // The rest of a tree that is too long is passed over, and not taken for other positions.
    if (tree.size() <= kLongestLine) tree += line + '\n';
    if (end != line.end()) {
      leftover_.assign(end + 1, line.end());
      break;
    }
  } while (lines_.await(line, heartbeat_));
  if (tree.size() > kLongestLine) throw InputError("the game is longer than 1 MiB");
  return read_sgf(tree).game.now();
}

}  // namespace fourfold::amazons
