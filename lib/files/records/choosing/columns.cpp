#include <numeric>

#include "files/records/choosing/trial.hpp"
#include "game/connect4/score.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/outcome.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

using Columns = std::vector<ColumnPlace>;
using Model = std::span<const Cell>;

/// How many columns, such as an id, may stand before the cells of a board that have no names.
constexpr std::size_t kMostColumnsBeforeBoard = 8;
constexpr std::size_t kMostColumnsTried = 100;
/// Shorter numbers are too often legal moves by chance.
constexpr std::size_t kPlainlyMoves = 7;

/// The row whose columns stand for all.
Model model_of(const RowSample& sample, const ReadOptions& options) {
  const auto merit = [&](const CellRow& row) {
    const bool has_name = options.column.empty()
                              ? find_likeliest(row.cells, Role::kPosition) != nullptr
                              : find_named(row.cells, options.column) != nullptr;
    return std::tuple(row.kind != CellRow::Kind::kLine, has_name, row.error.empty(),
                      !row.cells.empty());
  };
  const auto best = std::ranges::max_element(sample, {}, merit);
  return best == sample.end() || best->kind == CellRow::Kind::kLine ? Model() : best->cells;
}

Columns columns_from(Model model, std::size_t first, std::size_t count) {
  Columns columns;
  for (std::size_t index = first; index < first + count; ++index)
    columns.push_back({model[index].name, index});
  return columns;
}

InputError missing_column(const std::string& wanted, Model model, Cause cause) {
  std::string names;
  for (const Cell& cell : model) names += (names.empty() ? "" : ", ") + cell.name;
  return InputError(fmt::format("no column is named {}; the columns are {}", wanted, quote(names)),
                    cause);
}

/// A table's column goes by number before it goes by name.
std::optional<std::size_t> index_of(std::string_view wanted, Model model, const Framing& framing) {
  const auto number = parse_number<std::size_t>(wanted).value_or(0);
  if (framing.is_table() && number >= 1 && number <= model.size()) return number - 1;
  const Cell* cell = find_named(model, wanted);
  return cell != nullptr ? std::optional<std::size_t>(cell - model.data()) : std::nullopt;
}

void place_given(std::string_view wanted, Model model, Layout& layout) {
  layout.takes_usual_names = false;
  if (const std::size_t star = wanted.rfind('*'); star != kNoPlace && !layout.framing.path.empty())
    wanted = star + 2 < wanted.size() ? wanted.substr(star + 2) : "value";
  // The list that has the given name may have become the rows.
  if (layout.framing.path.size() == 2 && is_same_name(layout.framing.path[0], wanted) &&
      find_named(model, wanted) == nullptr)
    wanted = "value";
  const std::size_t dots = wanted.find("..");
  const auto first = index_of(wanted.substr(0, dots), model, layout.framing);
  const auto last =
      dots == kNoPlace ? first : index_of(wanted.substr(dots + 2), model, layout.framing);
  if (first && last && first <= last) {
    layout.columns = columns_from(model, *first, *last - *first + 1);
  } else if (wanted == "value") {
    layout.takes_usual_names = true;
  } else if (layout.framing.is_json()) {
    for (const std::string_view key : split(wanted, ".")) layout.holder.emplace_back(key);
    layout.columns = {{layout.holder.empty() ? "" : layout.holder.back()}};
    layout.holder.resize(layout.holder.size() - (layout.holder.empty() ? 0 : 1));
  } else {
    throw missing_column(quote(wanted), model, kOtherColumn);
  }
}

/// Names that differ only in their numbers, as `pos_01` or `r0c0`, or that are cells, as `a1`. They
/// are taken in the order of their names, since a data frame may have shuffled them.
Columns family_of_names(Model model, Board board) {
  std::map<std::string, std::map<std::string, ColumnPlace>> families;
  for (std::size_t index = 0; index < model.size() && std::ssize(model) >= board.cells(); ++index) {
    const std::string name = to_lower(model[index].name);
    std::string pattern;
    std::string order;
    for (std::size_t at = 0; at < name.size();) {
      const std::size_t digits = leading_digits(std::string_view(name).substr(at));
      pattern += digits > 0 ? '#' : name[at];
      order += digits > 0 ? fmt::format("{:0>6}", name.substr(at, digits)) : name.substr(at, 1);
      at += std::max<std::size_t>(digits, 1);
    }
    const bool is_cell = pattern.size() == 2 && pattern[1] == '#' && is_letter(name[0]) &&
                         name[0] - 'a' < std::max(board.width(), board.height());
    families[pattern].try_emplace(order, ColumnPlace{model[index].name, index});
    if (is_cell) families["cell"].try_emplace(order, ColumnPlace{model[index].name, index});
  }
  Columns columns;
  for (const auto& [pattern, members] : families) {
    if (!columns.empty() || members.size() % board.cells() != 0 ||
        std::ssize(members) > 3 * std::int64_t{board.cells()})
      continue;
    for (const auto& member : members) columns.push_back(member.second);
  }
  return columns;
}

/// The likeliest first.
std::vector<Columns> columns_by_name(Model model, const Framing& framing, Board board) {
  std::vector<Columns> named;
  if (Columns family = family_of_names(model, board); !family.empty() && !framing.is_headerless())
    named.push_back(family);
  std::multimap<int, std::size_t> ranked;
  for (std::size_t index = 0; index < model.size() && ranked.size() < kMostColumnsTried; ++index) {
    if (const UsualName name = usual_name(model[index].name); name.role == Role::kPosition)
      ranked.emplace(name.rank, index);
  }
  for (const auto& [rank, index] : ranked) named.push_back(columns_from(model, index, 1));
  const bool is_keyed = !framing.path.empty() && !model.empty() && model[0].name == "key";
  const bool is_bare = model.size() == (is_keyed ? 2 : 1) && model.back().name == "value";
  // Such as `{"4453": -2}`, or `{"first game": "4453"}`. A key such as `age` is legal moves too.
  const bool is_score =
      is_keyed && model.back().kind == Cell::Kind::kNumber && model.back().text.size() <= 5;
  if (named.empty() && is_bare && !is_score)
    named.push_back(columns_from(model, model.size() - 1, 1));
  if (is_keyed && ranked.empty() &&
      (!is_letter(model[0].text[0]) || model[0].text == "start" ||
       model[0].text.size() > kPlainlyMoves))
    named.push_back(columns_from(model, 0, 1));
  return named;
}

std::size_t count_scores(const RowSample& sample, std::size_t index, Board board) {
  return std::ranges::count_if(sample, [&](const CellRow& row) {
    const std::string text = index < row.cells.size() ? row.cells[index].text : "";
    return parse_outcome(text) ||
           std::abs(parse_whole_number(text).value_or(kInfiniteScore)) <= win_score(board, 0);
  });
}

Trial trial_of(Layout layout, Columns columns, const RowSample& sample, Board board) {
  layout.columns = std::move(columns);
  layout.takes_usual_names = false;
  return {std::move(layout), sample, board};
}

[[noreturn]] void refuse_both(const Layout& one, const Layout& other, const ReadOptions& options) {
  throw InputError(fmt::format("both {} and {} may hold the positions; {}", describe_column(one),
                               describe_column(other),
                               options.offer_both("from the first", one, "from the second", other)),
                   options.way_to_ask != nullptr ? Cause() : kOtherColumn);
}

/// The column that plainly holds positions, whatever its name.
Trial choose_by_contents(const Layout& layout, const RowSample& sample, Model model,
                         const ReadOptions& options) {
  const Board board = options.dialect.board;
  const bool is_headerless = layout.framing.is_headerless();
  std::vector<Trial> found;
  bool has_short_moves = false;
  const auto attempt = [&](std::size_t first, std::size_t count, std::size_t shortest) {
    if (first + count > model.size() || model[first].is_object()) return;
    Trial trial = trial_of(layout, columns_from(model, first, count), sample, board);
    has_short_moves = has_short_moves || (trial.fits_all() && trial.longest > 2);
    if (3 * trial.fits >= 2 * trial.rows && trial.longest >= shortest)
      found.push_back(std::move(trial));
  };
  for (std::size_t planes = 3; planes > 0 && found.empty(); --planes) {
    for (std::size_t first = 0; first <= kMostColumnsBeforeBoard; ++first)
      attempt(first, planes * board.cells(), 1);
  }
  const bool are_pairs = layout.notation == Notation::kBitboards;
  const bool is_scored = is_headerless && count_scores(sample, 1, board) == sample.size();
  for (std::size_t index = 0; index < kMostColumnsTried; ++index)
    attempt(index, are_pairs ? 2 : 1, are_pairs ? 1 : index == 0 && is_scored ? 3 : kPlainlyMoves);
  std::ranges::stable_sort(found, std::greater(), &Trial::fits);
  if (found.size() > 1 && found[1].fits + 1 + found[0].fits / 10 >= found[0].fits)
    refuse_both(found[0].layout, found[1].layout, options);

  // Two cells that start with a position are a line, whose end is looked at more closely.
  const bool is_line = is_headerless && model.size() == 2 && !options.asks_for_table() &&
                       !are_pairs && model[0].text.find_first_of(" ,") == kNoPlace;
  if (!found.empty() && (!is_line || found[0].layout.columns[0].index > 0)) return found[0];
  if (has_short_moves && is_headerless && !is_line)
    throw InputError("the table has no header, and no column is plainly that of the positions",
                     kOtherColumn);
  return {layout, sample, board};
}

/// A short `moves` may be their number, and `position` a rank. Gives the column that is meant.
Trial past_counts(const Trial& named, const RowSample& sample, Model model,
                  const ReadOptions& options) {
  for (std::size_t index = 0; index < std::min(model.size(), kMostColumnsTried); ++index) {
    Trial other =
        trial_of(named.layout, columns_from(model, index, 1), sample, options.dialect.board);
    if (!other.fits_most() || other.longest <= 2) continue;
    std::size_t counts = 0;
    for (std::size_t row = 0; row < sample.size(); ++row) {
      const Cell* count = find_named(sample[row].cells, named.layout.columns[0].name);
      counts +=
          count != nullptr && parse_whole_number(count->spelling()) == other.stones[row] ? 1 : 0;
    }
    if (counts >= other.fits) return other;
    if (other.longest >= kPlainlyMoves && other.fits_all() && named.fits_most())
      refuse_both(named.layout, other.layout, options);
  }
  return named;
}

/// The column after the position that most often holds a possible score.
void choose_unnamed_score(const RowSample& sample, const ReadOptions& options, Layout& layout) {
  std::vector<std::string>& names = layout.framing.names;
  const std::size_t first = layout.columns.back().index + 1;
  std::multimap<std::size_t, std::size_t, std::greater<>> counts;
  for (std::size_t index = first; index < std::min(names.size(), first + kMostColumnsTried);
       ++index)
    counts.emplace(count_scores(sample, index, options.dialect.board), index);
  if (counts.empty() || 2 * counts.begin()->first <= sample.size()) return;
  const auto [most, index] = *counts.begin();
  const bool is_class = layout.columns.size() > 1 && parse_outcome(sample[0].cells[index].text);
  if (is_class && layout.score_column.value_or("class") == "class") names[index] = "class";
  if (layout.score_column) return;
  layout.score_column = names[index];
  if (counts.count(most) == 1 || !options.needs_scores) return;
  Layout other = layout;
  other.score_column = names[std::next(counts.begin())->second];
  throw InputError(fmt::format(
      "both {} and {} may hold the scores; {}", quote(names[index]), quote(*other.score_column),
      options.offer_both("with the first", layout, "with the second", other)));
}

/// Turns a given number into its column's name. In JSON the name may be deeper down.
void resolve(std::optional<std::string>& wanted, Cause cause, Model model, const Framing& framing,
             const std::deque<RowParts>& rows) {
  if (wanted.value_or("").empty() || model.empty() ||
      (*wanted == "class" && framing.is_headerless()))
    return;
  if (const auto index = index_of(*wanted, model, framing)) {
    if (find_named(model, model[*index].name) != &model[*index])
      throw InputError(fmt::format("column {} has no name of its own", *wanted));
    wanted = model[*index].name;
  } else if (std::ranges::none_of(rows, [&](auto& row) { return row.find(*wanted) != nullptr; })) {
    throw missing_column(quote(*wanted), model, cause);
  }
}

/// Classes that are numbered from 0 would pass for scores.
void refuse_class_numbers(const std::deque<RowParts>& rows, const Layout& layout) {
  const std::string column = layout.score_column.value_or("");
  if (role_of(column) == Role::kScore ||
      (column.empty() && (layout.score_column || !layout.characters)))
    return;
  bool has_classes = false;
  for (const RowParts& row : rows) {
    const Cell* label = row.find(column);
    const std::string text = label != nullptr ? label->spelling() : std::string(row.text.label);
    const int number = parse_whole_number(text).value_or(-1);
    if (!text.empty() && (number < 0 || number > 2)) return;
    has_classes = has_classes || number == 2 || (number >= 0 && role_of(column) == Role::kClass);
  }
  if (has_classes)
    throw InputError("the labels are 0, 1 or 2, which may stand for any outcomes", kOtherLabels);
}

}  // namespace

Trial choose_column(const Framing& framing, const RowSample& sample, const ReadOptions& options) {
  const Board board = options.dialect.board;
  Layout layout = options.layout;
  layout.framing = framing;
  const Model model = model_of(sample, options);
  if (!options.column.empty() && !model.empty()) place_given(options.column, model, layout);
  if (!options.column.empty() || model.empty()) return {layout, sample, board};

  std::vector<Trial> named;
  const bool are_pairs = layout.notation == Notation::kBitboards && model.size() > 1;
  for (const Columns& columns :
       are_pairs ? std::vector<Columns>() : columns_by_name(model, framing, board)) {
    layout.columns = columns;
    named.emplace_back(layout, sample, board);
  }
  if (named.empty()) return choose_by_contents(layout, sample, model, options);
  // A board does not come about by chance, as a few moves may.
  const auto merit = [](const Trial& trial) {
    return std::tuple(trial.fits_most(), trial.boards > 0, trial.longest > 2);
  };
  std::ranges::stable_sort(named, std::greater(), merit);
  Trial& best = named[0];
  if (best.longest <= 2 && best.layout.columns.size() == 1)
    return past_counts(best, sample, model, options);
  if (named.size() > 1 && named[1].fits_most() && named[1].longest > 2 &&
      named[1].layout.columns[0].name != "key") {
    const auto alike = std::inner_product(best.stones.begin(), best.stones.end(),
                                          named[1].stones.begin(), 0, std::plus(), std::equal_to());
    if (2 * alike < std::ssize(sample)) refuse_both(best.layout, named[1].layout, options);
  }
  // Planes with hardly a stone may as well be so many boards.
  const Cell& only = model[0];
  const bool may_be_boards = sample.size() == 1 && only.name == "value" && framing.path.empty() &&
                             best.stones[0] < 2 && !options.planes_are_given &&
                             only.items.size() >= 2 && only.items.size() <= 3 && best.boards > 0;
  if (may_be_boards) best.fits = 0;
  return best;
}

void choose_other_columns(const RowSample& sample, const ReadOptions& options, Layout& layout) {
  const Model model = model_of(sample, options);
  const Framing& framing = layout.framing;
  if (layout.columns.empty() && !model.empty() && !framing.is_json() &&
      framing.format != InputFormat::kGrid)
    throw missing_column("position, moves or board", model, kOtherColumn);
  const auto parts = parts_of(sample, layout, options.dialect.board);
  resolve(layout.score_column, kOtherScoreColumn, model, framing, parts);
  resolve(layout.mover_column, kOtherMover, model, framing, parts);
  // The mark in a replay is the observer's, and not that of the side to move.
  if (!layout.mover_column && framing.path == kStepsOfReplay) layout.mover_column = "";
  const bool has_score = find_likeliest(model, Role::kScore) != nullptr ||
                         find_likeliest(model, Role::kOutcome) != nullptr;
  if (const Cell* label = find_likeliest(model, Role::kClass);
      label != nullptr && !layout.score_column && !has_score) {
    const std::string text = label->spelling();
    if (layout.labels || parse_outcome(text) ||
        (layout.columns.size() > 1 && parse_whole_number(text)))
      layout.score_column = label->name;
  }
  if (!layout.score_column && model.size() == 2 && layout.columns == columns_from(model, 0, 1) &&
      model[0].name == "key" && model[1].is_scalar())
    layout.score_column = model[1].name;
  if (options.needs_scores && !layout.labels) refuse_class_numbers(parts, layout);
  if (framing.is_headerless() && !layout.columns.empty() &&
      (options.column.empty() || layout.columns.size() > 1))
    choose_unnamed_score(sample, options, layout);
}

std::string describe_column(const Layout& layout) {
  const std::string first = quote(layout.columns[0].name);
  return layout.columns.size() == 1 ? first : first + " to " + quote(layout.columns.back().name);
}

}  // namespace fourfold::core
