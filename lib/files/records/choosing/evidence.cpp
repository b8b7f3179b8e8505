#include "files/records/choosing/evidence.hpp"

#include <set>

#include "files/records/choosing/trial.hpp"
#include "files/records/decoder.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

using enum Contest::Needs;
using Objection = Contest::Objection;
using Reading = Contest::Reading;

/// After so many, no more time is spent on whether a game reaches them.
constexpr std::uint64_t kMostBoardsRetraced = 20000;
/// The weight of a row that no slip explains.
constexpr int kProof = 3 * kSlip;

/// What a line's end says against LineScores::kOptional, kAlways and kNever.
std::array<int, 3> against_line_scores(const SplitLine& line, Dialect dialect) {
  using enum SplitLine::End;
  if (line.end == kNothing) return {line.whole.size() == 1 ? 1 : 0, kSlip, 0};
  if (line.end == kSuspect) return {};
  const int number = parse_number<int>(line.label).value_or(-1);
  if (line.end == kLabel) {
    // A score that is set off as moves are tells what ends the other lines. So does a huge one.
    const char gap = *line.head.end();
    const bool is_list =
        line.head.find(gap) != kNoPlace && (gap != ' ' || line.head.find(',') == kNoPlace);
    return {is_list || std::abs(number) > 100 ? kProof : is_blank(gap) ? 0 : kSlip, 0, kProof};
  }
  int no_move = number == 0 && !dialect.zero_based && line.head.find('0') == kNoPlace ? kHint : 0;
  if (number < 0 || number > dialect.board.width())
    no_move = number < 0 || number > 9 ? kProof : kSlip;
  if (line.end == kLastOfList) return {std::max(no_move, 1), no_move > 0 ? 0 : 1, no_move};
  // One number alone, among lines that all have scores, may be the empty board's.
  return {line.end == kLoneNumber ? kSlip : 0, 0, no_move};
}

/// How often moves in digits have that column.
int count_column(std::string_view moves, int column) {
  if (all_digits(moves))
    return column > 9 ? 0 : static_cast<int>(std::ranges::count(moves, '0' + column));
  const auto words = split(moves, kMoveSeparators);
  return static_cast<int>(std::ranges::count(words, std::to_string(column)));
}

/// Whether the columns are named as in the UCI data set.
bool has_names_of_cells(const Layout& layout, Board board) {
  const std::string last =
      static_cast<char>('a' + board.width() - 1) + std::to_string(board.height());
  return layout.columns.size() > 1 && to_lower(layout.columns.back().name) == last;
}

/// The reading that either side may have begun, which leaves equal counts open.
bool is_either_side(const Reading& reading) {
  return reading.needs == kAsking && reading.layout.is_swapped;
}

std::string describe_symbol(const Layout& layout, int side) {
  const std::string symbol = layout.cells.symbol(layout.is_swapped && side > 0 ? 3 - side : side);
  return layout.cells.planes > 1 ? "plane " + symbol : quote(symbol);
}

std::string describe_cells(const Layout& layout) {
  constexpr std::array kOrders{"by rows from the top", "by rows from the bottom",
                               "by columns from the bottom", "by columns from the top"};
  const CellLayout& cells = layout.cells;
  std::string text = kOrders.at(static_cast<std::size_t>(cells.order));
  if (cells.planes > 1) text += cells.planes_last ? ", planes last" : ", planes first";
  return CellLayout().meaning_of(cells.symbol(0)) == 0
             ? text
             : text + ", " + describe_symbol(layout, 0) + " empty";
}

std::string describe_mover(const Layout& layout) {
  constexpr std::array kValues{"the side to move", "the side to move, from 0,",
                               "the side that has moved"};
  const std::string column = layout.mover_column.value_or("");
  return fmt::format("{} in {}", kValues.at(static_cast<std::size_t>(layout.mover_value)),
                     column.empty() ? "no column" : quote(column));
}

}  // namespace

Evidence::Evidence(const ReadOptions& options, Layout layout, bool sees_all)
    : options_(options), board_(options.dialect.board), layout_(std::move(layout)) {
  layout_.zero_based = options.dialect.zero_based;
  if (layout_.notation >= Notation::kBitboards) return;
  if (!options.line_scores_are_given && !layout_.characters) {
    contests_[kLineEnd].readings = {{{}, kNothing},
                                    {{.line_scores = LineScores::kNever}, kNothing},
                                    {{.line_scores = LineScores::kAlways}}};
  }
  if (!options.one_based && !layout_.zero_based)
    contests_[kNumbering].readings = {{{}, kNothing},
                                      {{.zero_based = true}, sees_all ? kEvidence : kAsking}};
}

void Evidence::list_cells(const std::vector<const RowParts*>& boards) {
  std::multiset<std::string> uses;
  std::array<int, 4> by_planes{};
  for (const RowParts* row : boards) {
    ++by_planes[row->values.size() / board_.cells()];
    uses.insert(row->values.symbols.begin(), row->values.symbols.end());
  }
  std::vector<std::string> seen;
  std::ranges::unique_copy(uses, std::back_inserter(seen));
  std::ranges::stable_sort(seen, std::greater(), [&](auto& symbol) { return uses.count(symbol); });
  seen.resize(std::min<std::size_t>(seen.size(), 3));
  const auto planes = std::ranges::max_element(by_planes) - by_planes.begin();
  const auto layouts = cell_layouts(seen, static_cast<int>(planes), options_);

  const bool is_like_uci =
      has_names_of_cells(layout_, board_) ||
      (layouts[0].symbol(0) == "b" && !uses.contains(".") && !uses.contains("r"));
  const CellOrder usual =
      is_like_uci && options_.orders.size() != 1 ? CellOrder::kColumnsUp : layouts[0].order;
  for (const CellLayout& cells : layouts) {
    const bool is_common = cells.order == usual && cells.symbols == layouts[0].symbols;
    contests_[kCells].readings.push_back({{.cells = cells}, is_common ? kNothing : kEvidence});
  }
  layout_.cells = contests_[kCells].leader().layout.cells;
}

/// At equal counts one symbol or the other moves. Which it is shows in whether a game reaches the
/// boards, and in which side is ahead in the others: the same that began, or that just moved.
void Evidence::list_colours(const RowParts& first) {
  const std::optional<std::string> given = layout_.mover_column;
  const Cell* plain = given ? first.find(*given) : first.find(Role::kMover);
  const Cell* named = plain != nullptr || given ? plain : first.find(Role::kVagueMover);
  std::vector<Reading>& readings = contests_[kColours].readings;
  if (named != nullptr) {
    Layout reading{.mover_column = named->name, .mover_value = layout_.mover_value};
    readings.push_back({reading, kNothing});
    reading.mover_value = MoverValue::kIndexFromZero;
    if (!options_.mover_value_is_given && !is_same_name(named->name, "mark"))
      readings.push_back({reading});
  }
  const CellLayout& cells = layout_.cells;
  // In PMLB's copy of the UCI data set, 2 begins. OpenSpiel has given its first plane to the first
  // player, and also to the side that has just moved.
  const bool is_like_pmlb = has_names_of_cells(layout_, board_) && cells.symbol(1) == "1" &&
                            first.find("target") != nullptr;
  const bool is_like_openspiel = cells.order == CellOrder::kRowsUp && cells.symbols[0] == "3";
  const bool has_convention = cells.planes > 1 ? !is_like_openspiel
                                               : CellLayout().meaning_of(cells.symbol(1)) == 1 &&
                                                     cells.symbol(2) != "0" && !is_like_pmlb;
  const Layout swapped{.is_swapped = true, .mover_column = given};
  if (plain != nullptr) {
    // A column that plainly names the side to move is believed, but it can be wrong.
    if (!given) readings.push_back({{.mover_column = ""}, kAsking, kSlip, 1});
  } else if (options_.symbols_are_given) {
    readings.push_back({{.mover_column = given}, kNothing});
  } else {
    // Libraries often give the first plane to the side to move.
    readings.insert(
        readings.end(),
        {{{.mover_column = given}, has_convention ? kNothing : kEvidence, 0, 1},
         {{.mover_column = given}, has_convention && cells.planes > 1 ? kNothing : kEvidence, 0, 2},
         {swapped, kEvidence, 0, 2},
         {swapped, kEvidence, 0, 1},
         {swapped, kAsking, kHint}});
  }
  layout_ = with(kColours, contests_[kColours].leader().layout);
}

bool Evidence::weigh_line_end(const RowParts& row) {
  if (row.row->kind != CellRow::Kind::kLine) return false;
  auto against = against_line_scores(row.text, {board_, layout_.zero_based});
  if (row.text.end == SplitLine::End::kLoneNumber && std::exchange(has_lone_number_, true))
    against = {1, kProof, against[2]};
  if (row.text.end == SplitLine::End::kNothing && row.row->cells[0].text.starts_with(' '))
    against[0] = 1;
  return contests_[kLineEnd].weigh([&](const Reading& reading) {
    const LineScores rule = reading.layout.line_scores;
    return Objection{against.at(static_cast<std::size_t>(rule)), row.text.has_label(rule)};
  });
}

bool Evidence::weigh_numbering(const RowParts& row) {
  const std::string moves = bare_moves(row.text.position(layout_.line_scores));
  const bool has_letters = std::ranges::any_of(moves, is_letter);
  if (row.says(Role::kZeroBased) ||
      (has_letters && layout_.notation != Notation::kDigitsAndLetters))
    return false;
  const int zeros = looks_rounded(moves) ? 0 : count_column(moves, 0);
  const int last_columns = count_column(moves, board_.width());
  const bool is_evidence =
      zeros + last_columns > 0 && stones_in_text(moves, layout_.notation, {board_, zeros > 0}) >= 0;
  return contests_[kNumbering].weigh([&](const Reading& reading) {
    // One sight of the last column outweighs a stray 0 or two.
    const int slips = std::min(reading.layout.zero_based ? 2 * last_columns : zeros, 2);
    return Objection{is_evidence ? slips * kSlip : 0, reading.layout.zero_based};
  });
}

bool Evidence::weigh_cells(const RowParts& row) {
  return contests_[kCells].weigh([&](const Reading& reading) -> Objection {
    const auto stones = find_stones(row.values, board_, reading.layout.cells);
    if (const int slips = stones ? stones->slips(board_) : 2; slips > 0)
      return {std::min(slips, 2) * kSlip, 0};
    const Bits both =
        31 * (stones->first | stones->second) + std::min(stones->first, stones->second);
    return {0, static_cast<std::uint64_t>(both + 3 * (both >> 64)) + 1};
  });
}

bool Evidence::weigh_colours(const RowParts& row) {
  const auto stones = find_stones(row.values, board_, layout_.cells);
  if (!stones || stones->slips(board_) > 0) return false;
  Contest& contest = contests_[kColours];
  const int ahead = stones->surplus() == 0 ? 0 : stones->surplus() > 0 ? 1 : 2;
  const bool retraces = ahead == 0 && !options_.may_be_composed &&
                        ++even_boards_ <= kMostBoardsRetraced &&
                        (even_boards_ <= 256 || contest.is_open());
  const auto against = [&](Bits mover, Bits waiter) {
    return retraces && (board_.has_line(mover) || !can_be_played(mover, waiter)) ? kHint : 0;
  };
  const std::array against_mover{against(stones->first, stones->second),
                                 against(stones->second, stones->first)};
  const bool differ = contest.weigh([&](const Reading& reading) -> Objection {
    const auto mover = find_mover(row, reading.layout, layout_.cells);
    if (mover && mover->side == 0) return {mover->value == "0" ? kProof : kSlip, 3};
    if (ahead != 0) return {(mover ? mover->side : 3 - reading.side_ahead) == ahead ? kSlip : 0, 0};
    if (stones->first == 0) return {};
    if (!mover && is_either_side(reading)) return {std::min(against_mover[0], against_mover[1]), 3};
    const int side = mover ? mover->side : reading.layout.is_swapped ? 2 : 1;
    // A `turn` of 2 after two moves may well count them.
    const bool may_count = mover && side == 2 && count_bits(stones->first) == 1 &&
                           role_of(mover->column) == Role::kVagueMover;
    return {against_mover.at(side - 1) + (may_count ? 1 : 0), side};
  });
  // That either side begins is ruled out only for the rows so far. Old hints are forgiven.
  if (Reading& last = contest.readings.back(); is_either_side(last))
    last.against = std::min(last.against + (retraces && even_boards_ % 8 == 0 ? 1 : 0),
                            contest.leader().against + kHint);
  return differ;
}

bool Evidence::weigh(Part part, const RowParts& row) {
  Contest& contest = contests_[part];
  if (!row.problem.text.empty() || row.is_board != (part >= kCells)) return false;
  if (part == kCells && contest.readings.empty()) list_cells({&row});
  if (part == kColours && contest.readings.empty() && !layout_.cells.first_is_mover)
    list_colours(row);
  // A row of another game says nothing of the layout, and is refused for what it is.
  if (contest.readings.size() < 2 || other_rules(row, board_)) return false;

  constexpr std::array kJudges{&Evidence::weigh_line_end, &Evidence::weigh_numbering,
                               &Evidence::weigh_cells, &Evidence::weigh_colours};
  const Reading& leader = contest.leader();
  const std::int64_t against = leader.against;
  if (!(this->*kJudges.at(part))(row)) return false;
  const bool is_overtaken = &contest.leader() != &leader;
  if (leader.against >= against + kHint && (is_overtaken || contest.rival() != nullptr)) {
    Record record;
    decode(row, layout_, {options_.dialect, false}, record);
    const char* otherwise = part != kColours ? "the line's last number may be a move or a score"
                            : record.position.stones() % 2 == 1
                                ? "the side that is ahead is not the one that usually begins"
                                : "no game leads to the board if the usual side is to move";
    refusals_[part] = {record.line, record.error.empty() ? otherwise : record.error};
  }
  if (is_overtaken) layout_ = with(part, contest.leader().layout);
  return true;
}

Layout Evidence::with(Part part, const Layout& reading) const {
  Layout layout = layout_;
  if (part == kLineEnd) layout.line_scores = reading.line_scores;
  if (part == kNumbering) layout.zero_based = reading.zero_based;
  if (part == kCells) layout.cells = reading.cells;
  if (part != kColours) return layout;
  layout.is_swapped = reading.is_swapped;
  layout.mover_column = reading.mover_column;
  layout.mover_value = reading.mover_value;
  return layout;
}

void Evidence::weigh(const std::deque<RowParts>& rows) {
  std::vector<const RowParts*> boards;
  for (const RowParts& row : rows) {
    if (row.is_board) boards.push_back(&row);
  }
  if (!boards.empty() && contests_[kCells].readings.empty()) list_cells(boards);
  for (const Part part : kParts) {
    for (const RowParts& row : rows) weigh(part, row);
    contests_[part].drop_hopeless();
  }
}

bool Evidence::is_open() const {
  return even_boards_ < kMostBoardsRetraced && std::ranges::any_of(contests_, &Contest::is_open);
}

bool Evidence::needs_more_boards() const {
  const std::vector<Reading>& colours = contests_[kColours].readings;
  // A column for each cell is a data set, and digits do not say which side they are.
  const bool is_data_set = layout_.columns.size() > 1 && is_digit(layout_.cells.symbol(1)[0]);
  return contests_[kCells].rival() != nullptr || layout_.cells.symbols[2].empty() ||
         (colours.size() > 1 && (is_data_set || colours[0].needs != kNothing));
}

void Evidence::settle() const {
  for (const Part part : kParts) {
    const Reading* rival = contests_[part].rival();
    if (rival == nullptr) continue;
    Layout other = rival->layout;
    if (is_either_side(*rival)) other.is_swapped = !layout_.is_swapped;
    rival < &contests_[part].leader() ? refuse(part, other, layout_) : refuse(part, layout_, other);
  }
}

void Evidence::test(const RowParts& row) {
  // After `4 4 -1`, the line `44 4 1` shows that the spaces are between the cells of a table.
  const std::string_view head = row.text.head;
  if (layout_.line_scores == LineScores::kAlways && !options_.line_scores_are_given &&
      !row.is_board && head.find(' ') != kNoPlace &&
      parse_number<int>(head.substr(0, head.find(' '))) > 3 * board_.width())
    throw LayoutError(row.row->line,
                      {"the first word is more than one move, so this may be a table; " +
                       options_.offer("as one", {.columns = {{"1"}}}, {})});
  bool is_changed = false;
  for (const Part part : kParts) {
    Contest& contest = contests_[part];
    if (contest.readings.size() == 1 || row.is_board != (part >= kCells)) continue;
    const Reading* before = contest.readings.empty() ? nullptr : &contest.leader();
    if (!weigh(part, row)) continue;
    if (before != nullptr && before->earlier_results != contest.leader().earlier_results)
      refuse(part, before->layout, layout_);
    contest.drop_hopeless();
    is_changed = true;
  }
  if (is_changed) settle();
}

void Evidence::refuse(Part part, const Layout& one, const Layout& other) const {
  const auto words = [&](const Layout& layout) -> std::string {
    constexpr std::array kLineEnds{"as a position and perhaps a score",
                                   "as a position and its score", "as moves alone"};
    if (part == kLineEnd) return kLineEnds.at(static_cast<std::size_t>(layout.line_scores));
    if (part == kNumbering)
      return layout.zero_based ? "as columns counted from 0" : "as columns counted from 1";
    if (part == kCells) return describe_cells(layout);
    if (one.is_swapped == other.is_swapped) return "with " + describe_mover(layout);
    return "with " + describe_symbol(layout, 1) + " to move at equal counts";
  };
  const Layout first = with(part, one);
  const Layout second = with(part, other);
  const auto& [line, refusal] = refusals_[part];
  const Cause cause = part == kNumbering ? kColumnsFromZero : kOtherLayout;
  throw LayoutError(line,
                    {fmt::format("{}; {}", line > 0 ? refusal : "the rows leave their layout open",
                                 options_.offer_both(words(first), first, words(second), second)),
                     options_.way_to_ask != nullptr ? Cause() : cause});
}

std::string Evidence::account() const {
  const bool has_boards = !contests_[kCells].readings.empty();
  std::string text = has_boards                                 ? "boards"
                     : layout_.notation >= Notation::kBitboards ? "numbers"
                                                                : "moves";
  if (!layout_.columns.empty() && layout_.columns[0].name != "value")
    text += " in " + describe_column(layout_);
  const bool is_relative = layout_.cells.first_is_mover;
  if (has_boards) {
    text += fmt::format(" {}, {} {} and {} {}", describe_cells(layout_),
                        describe_symbol(layout_, 1), is_relative ? "to move" : "first",
                        describe_symbol(layout_, 2), is_relative ? "waiting" : "second");
  }
  if (!layout_.mover_column.value_or("").empty()) text += ", " + describe_mover(layout_);
  if (options_.needs_scores && !layout_.score_column.value_or("").empty())
    text += ", scores in " + quote(*layout_.score_column);
  if (layout_.zero_based && !options_.dialect.zero_based) text += ", columns counted from 0";
  if (layout_.line_scores == LineScores::kAlways && !options_.line_scores_are_given)
    text += ", and a score at the end of each line";
  return text == "moves" && layout_.framing.format == InputFormat::kLines ? "" : text;
}

}  // namespace fourfold::core
