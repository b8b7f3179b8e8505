#include "records/choosing/evidence.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/moves.hpp"
#include "records/choosing/trial.hpp"
#include "records/decoder.hpp"

namespace fourfold::core {
namespace {

using Needs = Contest::Needs;
using Finding = Contest::Finding;

/// After so many, no more time is spent on whether a game reaches them.
constexpr std::uint64_t kMostBoardsRetraced = 20000;

std::uint64_t digest_of(Bits bits) { return static_cast<std::uint64_t>(bits + 3 * (bits >> 64)); }

/// What a line's end says against LineScores::kOptional, kAlways and kNever.
std::array<int, 3> against_line_scores(const SplitLine& line, Dialect dialect,
                                       bool is_first_lone_number) {
  using enum SplitLine::End;
  if (line.end == kNothing) return {line.whole.size() == 1 ? 1 : 0, kSlip, 0};
  if (line.end == kSuspect) return {};
  const int number = parse_number<int>(line.label).value_or(-1);
  const bool may_count_from_zero = dialect.zero_based || line.head.find('0') != kNoPlace;
  const int no_move =
      number < 0 || number > std::max(9, dialect.board.width()) || !is_digit(line.label[0])
          ? 3 * kSlip
      : number > dialect.board.width()      ? kSlip
      : number == 0 && !may_count_from_zero ? kHint
                                            : 0;
  // One number alone, among lines that all have scores, may be the empty board's.
  if (line.end == kLoneNumber)
    return {is_first_lone_number ? kSlip : 1, is_first_lone_number ? 0 : 2 * kSlip, no_move};
  if (line.end == kLastOfList) return {no_move > 0 ? no_move : 1, no_move > 0 ? 0 : 1, no_move};
  if (line.end != kLabel) return {0, 0, no_move};
  // A score that is set off as moves are tells what ends the other lines. So does a huge one.
  const char gap = *line.head.end();
  const bool is_list =
      line.head.find(gap) != kNoPlace && (gap != ' ' || line.head.find(',') == kNoPlace);
  return {is_list || std::abs(number) > 100 ? 3 * kSlip : is_blank(gap) ? 0 : kSlip, 0, 3 * kSlip};
}

/// How often moves in digits have that column.
int count_column(std::string_view text, int column) {
  if (all_digits(text))
    return column > 9 ? 0 : static_cast<int>(std::count(text.begin(), text.end(), '0' + column));
  const std::size_t link = text.find("pos=");
  if (link != kNoPlace)
    return count_column(text.substr(link + 4, text.find('&', link) - link - 4), column);
  const auto words = split(text, " \t,;[]\"");
  return static_cast<int>(std::count(words.begin(), words.end(), std::to_string(column)));
}

bool is_legal(std::string_view text, Notation notation, Dialect dialect) try {
  Record record;
  play_text(text, notation, dialect, record);
  return true;
} catch (const InputError&) {
  return false;
}

Finding judge_cells(const Values& values, BoardSize board, const CellLayout& cells) {
  const auto stones = find_stones(values, board, cells);
  if (!stones) return {2 * kSlip};
  const int slips = count_bits(stones->strangers) + count_bits(stones->floating(board)) +
                    std::max(std::abs(stones->surplus()) - 1, 0);
  if (slips > 0) return {std::min(slips, 2) * kSlip};
  return {0, digest_of(stones->first | stones->second) * 31 +
                 digest_of(std::min(stones->first, stones->second)) + 1};
}

std::string symbol_in(const Layout& layout, int meaning) {
  return layout.cells.planes > 1 ? "plane " + layout.cells.symbol(meaning)
                                 : quote(layout.cells.symbol(meaning));
}

/// Whether the columns are named as in the UCI data set.
bool has_names_of_cells(const Layout& layout, BoardSize board) {
  return layout.columns.size() > 1 &&
         to_lower(layout.columns.back().name) ==
             fmt::format("{}{}", static_cast<char>('a' + board.width() - 1), board.height());
}

}  // namespace

Evidence::Evidence(const ReadOptions& options, Layout layout, bool sees_all)
    : options_(options), board_(options.dialect.board), layout_(std::move(layout)) {
  using enum LineScores;
  layout_.zero_based = options.dialect.zero_based;
  if (!options.line_scores_are_given && !layout_.characters &&
      layout_.notation < Notation::kBitboards) {
    for (const LineScores rule : {kOptional, kNever, kAlways})
      contests_[kLineEnd].readings.push_back(
          {{.line_scores = rule}, rule == kAlways ? Needs::kEvidence : Needs::kNothing});
  }
  if (!options.one_based && !layout_.zero_based && layout_.notation < Notation::kBitboards)
    contests_[kNumbering].readings = {
        {{}, Needs::kNothing},
        {{.zero_based = true}, sees_all ? Needs::kEvidence : Needs::kAsking, 0, 1}};
}

void Evidence::list_cells(const std::vector<const RowParts*>& boards) {
  std::map<std::string, std::size_t> uses;
  std::array<int, 4> boards_by_planes{};
  for (const RowParts* row : boards) {
    ++boards_by_planes[row->values.size() / board_.cells()];
    for (const std::string& symbol : row->values.symbols) ++uses[symbol];
  }
  std::vector<std::string> seen;
  for (const auto& entry : uses) seen.push_back(entry.first);
  std::stable_sort(seen.begin(), seen.end(),
                   [&](auto& one, auto& other) { return uses[one] > uses[other]; });
  seen.resize(std::min<std::size_t>(seen.size(), 3));
  const auto planes =
      std::max_element(boards_by_planes.begin(), boards_by_planes.end()) - boards_by_planes.begin();

  const bool is_like_uci = has_names_of_cells(layout_, board_) ||
                           (uses.contains("b") && !uses.contains(".") && !uses.contains("r"));
  const CellOrder usual = options_.orders.size() == 1 ? options_.orders[0]
                          : is_like_uci               ? CellOrder::kColumnsUp
                          : options_.orders.empty()   ? CellOrder::kRowsDown
                                                      : options_.orders[0];
  const auto layouts = cell_layouts(seen, static_cast<int>(planes), options_);
  for (const CellLayout& cells : layouts) {
    const bool is_common = cells.order == usual && cells.symbols == layouts[0].symbols;
    auto& readings = contests_[kCells].readings;
    readings.push_back({{.cells = cells}, is_common ? Needs::kNothing : Needs::kEvidence});
  }
  layout_.cells = contests_[kCells].leader().layout.cells;
}

/// At equal counts one symbol or the other moves. Which it is shows in whether a game reaches the
/// boards, and in which side is ahead in the others: the same that began, or that just moved.
void Evidence::list_colours(const RowParts& first) {
  const CellLayout& cells = layout_.cells;
  const bool is_given = options_.symbols_are_given;
  // In PMLB's copy of the UCI data set, 2 begins.
  const bool is_like_pmlb = has_names_of_cells(layout_, board_) && is_digit(cells.symbol(1)[0]) &&
                            first.find("target") != nullptr;
  // OpenSpiel has given its first plane to the first player, and to the side that has just moved.
  const bool is_like_openspiel =
      cells.planes == 3 && cells.order == CellOrder::kRowsUp && cells.symbols[0] == "3";
  const bool has_convention =
      is_given || (cells.planes > 1 ? !is_like_openspiel
                                    : CellLayout().meaning_of(cells.symbol(1)) == 1 &&
                                          cells.symbol(2) != "0" && !is_like_pmlb);
  const Cell* plain =
      layout_.mover_column ? first.find(*layout_.mover_column) : first.find(Role::kMover);
  const Cell* named =
      plain != nullptr || layout_.mover_column ? plain : first.find(Role::kVagueMover);
  std::vector<Reading>& readings = contests_[kColours].readings;

  Layout part{.mover_column = named != plain ? named->name : layout_.mover_column,
              .mover_value = layout_.mover_value};
  if (named != nullptr) readings.push_back({part, Needs::kNothing});
  if (named != nullptr && !options_.mover_value_is_given) {
    part.mover_value = MoverValue::kLastMover;
    readings.push_back({part, Needs::kAsking, kSlip, 1});
    part.mover_value = MoverValue::kIndexFromZero;
    for (const bool is_swapped : {false, true}) {
      part.is_swapped = is_swapped;
      if (!is_same_name(named->name, "mark") && !(is_swapped && is_given))
        readings.push_back({part, Needs::kEvidence, is_swapped ? 2 * kSlip : 0});
    }
  }
  if (plain != nullptr && layout_.mover_column) return;

  // A column that plainly names the side to move is believed, but it can be wrong.
  part = {.mover_column = plain != nullptr ? "" : layout_.mover_column};
  const auto add = [&](bool is_swapped, int side_ahead, bool is_common) {
    part.is_swapped = is_swapped;
    const Needs needs = plain != nullptr              ? Needs::kAsking
                        : is_common && has_convention ? Needs::kNothing
                                                      : Needs::kEvidence;
    readings.push_back({part, needs, plain != nullptr ? kSlip : 0, side_ahead});
  };
  add(false, is_given ? 0 : 1, true);
  if (is_given) return;
  add(false, 2, cells.planes > 1);  // Libraries often give the first plane to the side to move.
  if (plain != nullptr) return;
  add(true, 2, false);
  add(true, 1, false);
  readings.push_back({part, Needs::kAsking, kHint});  // Either side begins.
}

bool Evidence::weigh_line_end(const RowParts& row) {
  if (row.row->kind != CellRow::Kind::kLine || row.is_board) return false;
  const bool is_lone = row.text.end == SplitLine::End::kLoneNumber;
  auto against = against_line_scores(row.text, {board_, layout_.zero_based},
                                     is_lone && !std::exchange(has_lone_number_, true));
  if (row.text.end == SplitLine::End::kNothing && row.row->cells[0].text.starts_with(' '))
    against[0] = 1;
  return contests_[kLineEnd].weigh([&](const Reading& reading) {
    const LineScores rule = reading.layout.line_scores;
    return Finding{against.at(static_cast<std::size_t>(rule)), row.text.has_label(rule) ? 1U : 0U};
  });
}

bool Evidence::weigh_numbering(const RowParts& row) {
  const std::string_view text = row.text.position(layout_.line_scores);
  if (row.is_board || row.says(Role::kZeroBased) ||
      std::none_of(text.begin(), text.end(), is_digit) ||
      (text.starts_with("1.") && std::any_of(text.begin(), text.end(), is_letter)))
    return false;
  const int zeros = looks_rounded(text) ? 0 : count_column(text, 0);
  const int last_columns = count_column(text, board_.width());
  const bool is_evidence =
      zeros + last_columns > 0 && is_legal(text, layout_.notation, {board_, zeros > 0});
  return contests_[kNumbering].weigh([&](const Reading& reading) {
    // One sight of the last column outweighs a stray 0 or two.
    const int slips =
        reading.layout.zero_based ? std::min(2 * last_columns, 2) : std::min(zeros, 2);
    return Finding{is_evidence ? slips * kSlip : 0, reading.layout.zero_based ? 1U : 0U};
  });
}

bool Evidence::weigh_colours(const RowParts& row) {
  const auto stones = find_stones(row.values, board_, layout_.cells);
  if (!stones || stones->strangers != 0 || stones->floating(board_) != 0 ||
      std::abs(stones->surplus()) > 1)
    return false;
  Contest& contest = contests_[kColours];
  const int side_ahead = stones->surplus() == 0 ? 0 : stones->surplus() > 0 ? 1 : 2;
  const std::array sides{stones->first, stones->second};
  std::array<int, 2> unreached{};  // If that side moves.
  const bool retraces = side_ahead == 0 && !options_.may_be_composed &&
                        ++boards_ <= kMostBoardsRetraced &&
                        (contest.readings.size() > 2 || contest.is_open() || boards_ <= 256);
  for (std::size_t side = 0; retraces && side < 2; ++side)
    unreached[side] =
        board_.has_line(sides[side]) || !can_be_played(sides[side], sides[1 - side]) ? kHint : 0;

  const bool differ = contest.weigh([&](const Reading& reading) -> Finding {
    const auto mover = find_mover(row, reading.layout, layout_.cells);
    if (mover && mover->side == 0) return {mover->value == "0" ? 3 * kSlip : kSlip, 3};
    if (side_ahead != 0) {
      const bool is_wrong =
          mover ? mover->side == side_ahead : reading.side_ahead == 3 - side_ahead;
      return {is_wrong ? kSlip : 0};
    }
    if (sides[0] == 0) return {};
    if (!mover && reading.needs == Needs::kAsking && reading.side_ahead == 0)
      return {std::min(unreached[0], unreached[1]), 3};
    const int side = mover ? mover->side - 1 : reading.layout.is_swapped ? 1 : 0;
    // A `turn` of 2 after two moves may well count them.
    const bool may_count =
        mover && reading.layout.mover_column && mover->value == "2" && count_bits(sides[0]) == 1;
    return {unreached[side] + (may_count && !options_.layout.mover_column ? 1 : 0), 1U + side};
  });
  // That either side begins is ruled out only for the rows so far. Old hints are forgiven.
  if (Reading& last = contest.readings.back(); last.needs == Needs::kAsking && last.side_ahead == 0)
    last.against = std::min(last.against + (retraces && boards_ % 8 == 0 ? 1 : 0),
                            contest.leader().against + kHint);
  return differ;
}

bool Evidence::weigh(Question question, const RowParts& row) {
  Contest& contest = contests_[question];
  if (!row.problem.text.empty() || row.row->kind == CellRow::Kind::kLateSettings ||
      (question >= kCells && !row.is_board))
    return false;
  if (question == kCells && contest.readings.empty()) list_cells({&row});
  if (question == kColours && contest.readings.empty() && !layout_.cells.first_is_mover) {
    list_colours(row);
    layout_ = with(kColours, contest.leader().layout);
  }
  if (contest.readings.size() < 2) return false;

  const Reading& leader = contest.leader();
  const std::int64_t against = leader.against;
  const bool differ = question == kLineEnd     ? weigh_line_end(row)
                      : question == kNumbering ? weigh_numbering(row)
                      : question == kColours
                          ? weigh_colours(row)
                          : contest.weigh([&](const Reading& reading) {
                              return judge_cells(row.values, board_, reading.layout.cells);
                            });
  if (!differ) return false;
  const bool is_overtaken = &contest.leader() != &leader;
  if (leader.against >= against + kHint &&
      (objections_[question].line == 0 || is_overtaken || contest.rival() != nullptr)) {
    ReadOptions bare = options_;
    bare.remedies = nullptr;
    bare.needs_scores = false;
    Record record;
    decode(row, layout_, bare, record);
    const bool is_odd = record.position.stones() % 2 == 1;
    if (record.error.empty())
      record.error =
          question != kColours ? "the line's last number may be a move or a score"
          : is_odd
              ? fmt::format("{} has more stones",
                            quote(layout_.cells.symbol(record.turn == Turn::kSecondAhead ? 2 : 1)))
              : "no game leads to the board if the usual side is to move";
    objections_[question] = {row.row->line, {record.error}};
  }
  if (is_overtaken) layout_ = with(question, contest.leader().layout);
  return true;
}

Layout Evidence::with(Question question, const Layout& reading) const {
  Layout layout = layout_;
  if (question == kLineEnd) layout.line_scores = reading.line_scores;
  if (question == kNumbering) layout.zero_based = reading.zero_based;
  if (question == kCells) layout.cells = reading.cells;
  if (question == kColours)
    std::tie(layout.is_swapped, layout.mover_column, layout.mover_value) =
        std::tie(reading.is_swapped, reading.mover_column, reading.mover_value);
  return layout;
}

void Evidence::weigh_sample(const std::deque<RowParts>& rows) {
  std::vector<const RowParts*> boards;
  for (const RowParts& row : rows) {
    if (row.is_board) boards.push_back(&row);
  }
  if (!boards.empty()) list_cells(boards);
  // Each question builds on the answers to those before it.
  for (const Question question : {kLineEnd, kNumbering, kCells, kColours}) {
    for (const RowParts& row : rows) {
      if (weigh(question, row) && question >= kCells) contests_[question].drop_hopeless();
    }
    if (contests_[question].readings.size() > 1) contests_[question].drop_hopeless();
  }
}

void Evidence::weigh(const RowParts& row) {
  for (const Question question : {kLineEnd, kNumbering, kCells, kColours}) {
    if (weigh(question, row)) contests_[question].drop_hopeless();
  }
}

bool Evidence::is_open() const {
  return boards_ < kMostBoardsRetraced &&
         std::any_of(contests_.begin(), contests_.end(), [](const Contest& contest) {
           return contest.readings.size() > 1 && contest.is_open();
         });
}

bool Evidence::needs_more_boards() const {
  const auto has_convention = [](const Reading& reading) {
    return reading.needs == Needs::kNothing;
  };
  const std::vector<Reading>& colours = contests_[kColours].readings;
  if (contests_[kCells].readings.empty()) return false;
  // A column for each cell is a data set, and digits do not say which side they are.
  return contests_[kCells].rival() != nullptr || layout_.cells.symbols[2].empty() ||
         (colours.size() > 1 &&
          (std::none_of(colours.begin(), colours.end(), has_convention) ||
           (layout_.columns.size() > 1 && is_digit(layout_.cells.symbol(1)[0]))));
}

std::optional<Doubt> Evidence::doubt() const {
  for (const Question question : {kLineEnd, kNumbering, kCells, kColours}) {
    const Contest& contest = contests_[question];
    const Reading* rival = contest.readings.size() > 1 ? contest.rival() : nullptr;
    if (rival == nullptr) continue;
    Layout other = rival->layout;
    if (question == kColours && rival->needs == Needs::kAsking && rival->side_ahead == 0)
      other.is_swapped = !layout_.is_swapped;
    const bool is_rival_usual = rival->needs < contest.leader().needs;
    return doubt_between(question, is_rival_usual ? other : layout_,
                         is_rival_usual ? layout_ : other);
  }
  return std::nullopt;
}

std::optional<Doubt> Evidence::test(const RowParts& row) {
  bool is_changed = false;
  for (const Question question : {kLineEnd, kNumbering, kCells, kColours}) {
    Contest& contest = contests_[question];
    if (contest.readings.size() == 1 || (question >= kCells && !row.is_board)) continue;
    const Reading* before = contest.readings.empty() ? nullptr : &contest.leader();
    if (!weigh(question, row)) continue;
    if (before != nullptr && before->earlier_results != contest.leader().earlier_results)
      return doubt_between(question, before->layout, layout_);
    contest.drop_hopeless();
    is_changed = true;
  }
  return is_changed ? doubt() : std::nullopt;
}

Doubt Evidence::doubt_between(Question question, const Layout& one, const Layout& other) const {
  const std::array layouts{with(question, one), with(question, other)};
  const auto offer = [&](std::size_t which) {
    const Layout& layout = layouts.at(which);
    const bool is_by_counts = question == kColours && one.is_swapped != other.is_swapped;
    const std::string words =
        is_by_counts ? fmt::format("with {} to move at equal counts",
                                   symbol_in(layout, layout.is_swapped ? 2 : 1))
                     : (question == kColours ? "with " : "") + describe(question, layout);
    return options_.offer(words, layouts[which], layouts[1 - which]);
  };
  Doubt doubt = objections_[question];
  doubt.problem.text += fmt::format(
      "{}; {}, and {}", doubt.line > 0 ? "" : "nothing tells who began", offer(0), offer(1));
  doubt.problem.cause = options_.way_to_ask != nullptr ? Cause()
                        : question == kNumbering       ? kColumnsFromZero
                                                       : kOtherLayout;
  return doubt;
}

std::string Evidence::describe(Question question, const Layout& layout) const {
  constexpr std::array kLineEnds{"as a position and perhaps a score", "as a position and its score",
                                 "as moves alone"};
  constexpr std::array kOrders{"by rows from the top", "by rows from the bottom",
                               "by columns from the bottom", "by columns from the top"};
  constexpr std::array kMoverValues{"the side to move", "the side to move, from 0,",
                                    "the side that has moved"};
  const CellLayout& cells = layout.cells;
  const auto symbol = [&](int meaning) { return symbol_in(layout, meaning); };
  if (question == kLineEnd) return kLineEnds.at(static_cast<std::size_t>(layout.line_scores));
  if (question == kNumbering)
    return fmt::format("as columns counted from {}", layout.zero_based ? 0 : 1);
  if (question == kCells) {
    return kOrders.at(static_cast<std::size_t>(cells.order)) +
           std::string(cells.planes == 1   ? ""
                       : cells.planes_last ? ", planes last"
                                           : ", planes first") +
           (cells.planes == 3 ||
                    (cells.planes == 1 && CellLayout().meaning_of(cells.symbol(0)) != 0)
                ? ", " + symbol(0) + " empty"
                : "");
  }
  std::string text =
      fmt::format("{} {} and {} {}", symbol(layout.is_swapped ? 2 : 1),
                  cells.first_is_mover ? "to move" : "first", symbol(layout.is_swapped ? 1 : 2),
                  cells.first_is_mover ? "waiting" : "second");
  if (layout.mover_column == "") return text;
  if (layout.mover_column || layout.mover_value != MoverValue::kSymbol)
    text += fmt::format(", {} in {}", kMoverValues.at(static_cast<std::size_t>(layout.mover_value)),
                        quote(layout.mover_column.value_or("its column")));
  return text;
}

std::string Evidence::account() const {
  const bool has_boards = !contests_[kCells].readings.empty();
  std::string text = has_boards                                 ? "boards"
                     : layout_.notation >= Notation::kBitboards ? "numbers"
                                                                : "moves";
  if (!layout_.columns.empty() && layout_.columns[0].name != "value")
    text += " in " + describe_column(layout_);
  if (has_boards)
    text += fmt::format(" {}, {}", describe(kCells, layout_), describe(kColours, layout_));
  if (options_.needs_scores && !layout_.score_column.value_or("").empty())
    text += ", scores in " + quote(*layout_.score_column);
  if (layout_.zero_based && !options_.dialect.zero_based) text += ", columns counted from 0";
  if (layout_.line_scores == LineScores::kAlways && !options_.line_scores_are_given)
    text += ", and a score at the end of each line";
  return text == "moves" && layout_.framing.format == InputFormat::kLines ? "" : text;
}

}  // namespace fourfold::core
