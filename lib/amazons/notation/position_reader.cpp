#include "amazons/notation/position_reader.hpp"

#include <algorithm>
#include <utility>

#include "amazons/notation/grid.hpp"
#include "amazons/notation/move_text.hpp"
#include "amazons/notation/sgf.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

/// How long a pipe may take over the lines under a grid, which need not come at all.
constexpr Wait kLookAhead{250};
/// Far more than a board has, so that a larger grid is refused whole.
constexpr std::size_t kMostRows = 100;

/// `#` starts a comment, except in a grid, where it is an arrow.
std::string content_of(std::string_view line) {
  std::string whole = with_plain_spaces(trim(line));
  const bool is_like_remark =
      whole.starts_with('#') && whole.find_first_of(".XO|") == std::string::npos;
  if (!is_like_remark && (parse_line_grid(whole) || parse_grid_row(whole))) return whole;
  const std::size_t spaced_mark = whole.find(" #");
  const std::string_view start = trim(std::string_view(whole).substr(0, spaced_mark));
  if (!is_like_remark && (parse_line_grid(start) || parse_grid_row(start)))
    return std::string(start);
  return std::string(trim(std::string_view(whole).substr(0, whole.find('#'))));
}

bool is_square_with_all_queens(const std::vector<GridRow>& rows) {
  return rows.size() == rows[0].cells.size() && count_of(rows, "w") == kQueensPerSide &&
         count_of(rows, "b") == kQueensPerSide;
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
    } else if (const auto grid = parse_line_grid(content)) {
      entry.state =
          state_of_grid(grid->rows, grid->mover ? grid->mover : read_turn(), start_.mover());
    } else if (const auto row = parse_grid_row(content)) {
      const std::vector<GridRow> rows = read_rows(*row);
      entry.state = state_of_grid(rows, read_turn(), start_.mover());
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

std::optional<std::string> PositionReader::line_ahead(std::size_t ahead, bool must_come) {
  lines_.set_patience(kLookAhead);
  for (;; heartbeat_()) {
    try {
      const auto line = lines_.look(ahead);
      return line ? std::optional(std::string(*line)) : std::nullopt;
    } catch (const Pending&) {
      if (!must_come) return std::nullopt;
    }
  }
}

/// A grid ends at rank 1, at a line that is no row, or where a fifth queen shows that another has
/// begun. Blank lines or frames may stand between all its rows, but it must then be square.
std::vector<GridRow> PositionReader::read_rows(const GridRow& first) {
  std::vector<GridRow> rows{first};
  const std::uint64_t first_line = lines_.line_number();
  bool is_spaced = false;
  while ((rows.size() == 1 || rows.back().rank != 1) && rows.size() < kMostRows) {
    const bool may_be_whole = is_square_with_all_queens(rows);
    if ((is_spaced && rows.size() == first.cells.size()) ||
        (may_be_whole && starts_other_grid(rows.size())))
      break;
    const auto line = line_ahead(0, !may_be_whole);
    if (!line) break;
    const std::string content = content_of(*line);
    // Within a grid, a line of arrows is no comment.
    const bool has_arrows = line->find('#') != line->rfind('#') && parse_grid_row(*line);
    const auto row = parse_grid_row(has_arrows ? *line : content);
    const bool ends_at_gap = rows.size() > 1 && !is_spaced && !first.rank &&
                             count_of(rows, "wo") > 0 && count_of(rows, "bx") > 0;
    if (row && !parse_line_grid(content)) {
      is_spaced = is_spaced || (rows.size() == 1 && lines_.line_number() > first_line);
      rows.push_back(*row);
    } else if (ends_at_gap || !is_filler(content)) {
      break;
    }
    lines_.skip(1);
  }
  if (is_spaced && !first.rank && !is_square_with_all_queens(rows))
    throw InputError("the grid has lines between its rows, so it is not clear where it ends");
  return rows;
}

bool PositionReader::starts_other_grid(std::size_t height) {
  for (std::size_t ahead = 0; ahead < height; ++ahead) {
    const auto line = line_ahead(ahead, ahead > 0);
    const auto row = line ? parse_grid_row(content_of(*line)) : std::nullopt;
    if (!row) return false;
    if (count_of({*row}, "wb") > 0) return true;
  }
  return true;
}

std::optional<Colour> PositionReader::read_turn() {
  std::optional<Colour> mover;
  while (!mover) {
    const auto line = line_ahead(0, false);
    if (!line) break;
    const std::string content = content_of(*line);
    mover = parse_turn(content);
    if (!mover && !is_filler(content)) break;
    lines_.skip(1);
  }
  return mover;
}

State PositionReader::read_tree(std::string line) {
  SgfScanner scanner;
  std::string tree;
  do {
    const auto end = std::ranges::find_if(line, [&](char c) { return scanner.pass(c); });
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

}  // namespace fourfold::core::amazons
