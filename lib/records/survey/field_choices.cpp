#include "records/survey/field_choices.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "connect4/score.hpp"
#include "notation/boards.hpp"
#include "notation/characters.hpp"
#include "notation/outcome.hpp"
#include "records/scored_line.hpp"

namespace fourfold::core {
namespace {

using Basis = FieldChoice::Basis;

constexpr std::size_t kMostGuesses = 100;

std::vector<FieldPlace> places_from(const RawRecord& model, std::size_t first, std::size_t count) {
  std::vector<FieldPlace> places;
  for (std::size_t index = first; index < first + count; ++index)
    places.push_back({model.extras[index].name, index});
  return places;
}

/// A table's column goes by number before it goes by name.
std::optional<std::size_t> index_of(const std::string& wanted, const RawRecord& model) {
  const auto number = parse_number<std::size_t>(wanted).value_or(0);
  if (model.form == RawRecord::Form::kRow && number >= 1 && number <= model.extras.size())
    return number - 1;
  const Extra* field = find_field(model.extras, wanted);
  return field != nullptr ? std::optional<std::size_t>(field - model.extras.data()) : std::nullopt;
}

FieldChoice given_choice(const std::string& wanted, const RawRecord& model) {
  if (const auto index = index_of(wanted, model))
    return {places_from(model, *index, 1), Basis::kGiven};
  if (const std::size_t dots = wanted.find(".."); dots != kNoPlace) {
    const auto first = index_of(wanted.substr(0, dots), model);
    const auto last = index_of(wanted.substr(dots + 2), model);
    if (first && last && first < last)
      return {places_from(model, *first, *last - *first + 1), Basis::kGiven};
  }
  if (model.form == RawRecord::Form::kRow) throw missing_field(quote(wanted), model, kOtherColumn);
  return {{{wanted}}, Basis::kGiven};
}

bool has_no_header(const RawRecord& model) { return model.extras[0].name == "column_1"; }

/// Names that differ only in their numbers, as `pos_01` or `r0c0`, or that are cells, as `a1`. They
/// are taken in the order of their names, since a data frame may have shuffled them.
std::optional<FieldChoice> family_of_names(const RawRecord& model, BoardSize board) {
  std::map<std::string, std::map<std::string, FieldPlace>> families;
  for (std::size_t index = 0; index < model.extras.size(); ++index) {
    const std::string name = to_lower(model.extras[index].name);
    std::string pattern;
    std::string order;
    for (std::size_t at = 0; at < name.size();) {
      const std::size_t digits =
          std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
      pattern += digits > 0 ? '#' : name[at];
      order += digits > 0 ? fmt::format("{:0>6}", name.substr(at, digits)) : name.substr(at, 1);
      at += std::max<std::size_t>(digits, 1);
    }
    const bool is_cell = pattern.size() == 2 && pattern[1] == '#' && is_letter(name[0]) &&
                         name[0] - 'a' < std::max(board.width(), board.height());
    families[pattern].try_emplace(order, FieldPlace{model.extras[index].name, index});
    if (is_cell) families["cell"].try_emplace(order, FieldPlace{model.extras[index].name, index});
  }
  for (const auto& [pattern, members] : families) {
    if (members.size() % board.cells() != 0 ||
        std::ssize(members) > 3 * std::int64_t{board.cells()} || pattern == "column_#")
      continue;
    FieldChoice choice;
    for (const auto& member : members) choice.places.push_back(member.second);
    const std::string last =
        fmt::format("{}{}", static_cast<char>('a' + board.width() - 1), board.height());
    if (pattern == "cell" && to_lower(choice.places.back().name) == last)
      choice.basis = Basis::kUciNames;
    return choice;
  }
  return std::nullopt;
}

std::size_t longest_value(Sample sample, const FieldPlace& place) {
  std::size_t longest = 0;
  for (const RawRecord& row : sample) {
    if (place.index < row.extras.size() && row.extras[place.index].name == place.name)
      longest = std::max(longest, row.extras[place.index].value.size());
  }
  return longest;
}

std::ptrdiff_t count_scores(Sample rows, const std::string& name, BoardSize board) {
  return std::count_if(rows.begin(), rows.end(), [&](const RawRecord& row) {
    const Extra* field = find_field(row.extras, name);
    return field != nullptr &&
           (parse_outcome(field->value) ||
            std::abs(parse_score(field->value).value_or(kInfiniteScore)) <= win_score(board, 0));
  });
}

/// Short numbers are too often legal moves by chance, unless a score follows as in Pons's output.
std::vector<FieldChoice> choices_by_contents(Sample sample, const RawRecord& model,
                                             BoardSize board) {
  std::vector<FieldChoice> choices;
  const std::size_t width = model.extras.size();
  for (std::size_t count = board.cells(); count <= 3 * std::size_t(board.cells());
       count += board.cells()) {
    for (std::size_t first = 0; first <= kMostColumnsBeforeBoard && first + count <= width;
         ++first) {
      std::set<std::string> symbols;
      for (std::size_t cell = 0; cell < count; ++cell)
        symbols.insert(plain_value(model.extras[first + cell].value));
      if (symbols.size() <= 3)
        choices.push_back({places_from(model, first, count), Basis::kContents});
    }
  }
  const bool is_scored =
      has_no_header(model) && count_scores(sample, "column_2", board) == std::ssize(sample);
  for (std::size_t index = 0; index < width && choices.size() < kMostGuesses; ++index) {
    const auto places = places_from(model, index, 1);
    if (longest_value(sample, places[0]) >= (index == 0 && is_scored ? 3U : 7U))
      choices.push_back({places, Basis::kContents});
  }
  return choices;
}

/// The column after the position that most often holds a possible score.
void guess_score_field(Sample rows, const RawRecord& model, Dialect& dialect) {
  std::ptrdiff_t most = std::ssize(rows) / 2;
  std::string rival;
  const std::size_t first = dialect.layout.position.back().index + 1;
  for (std::size_t index = first; index < std::min(model.extras.size(), first + kMostGuesses);
       ++index) {
    const std::string& name = model.extras[index].name;
    const std::ptrdiff_t count = count_scores(rows, name, dialect.board);
    if (count == most && dialect.layout.score_field) rival = name;
    if (count <= most) continue;
    most = count;
    dialect.layout.score_field = name;
    rival.clear();
  }
  if (rival.empty()) return;
  if (dialect.needs_scores) {
    throw InputError(fmt::format("both {} and {} may hold the scores",
                                 quote(*dialect.layout.score_field), quote(rival)),
                     kOtherScoreColumn);
  }
  dialect.layout.score_field.reset();
}

void resolve_given(std::optional<std::string>& wanted, const RawRecord& model, Cause cause) {
  if (!wanted || wanted->empty()) return;
  const auto index = index_of(*wanted, model);
  if (index && find_field(model.extras, model.extras[*index].name) != &model.extras[*index])
    throw InputError(fmt::format("column {} has no name of its own", *wanted));
  if (!index && find_field(model.settings, *wanted) == nullptr)
    throw missing_field(quote(*wanted), model, cause);
  if (index) wanted = model.extras[*index].name;
}

}  // namespace

InputError missing_field(const std::string& wanted, const RawRecord& model, Cause cause) {
  std::string names;
  for (const Extra& field : model.extras) names += (names.empty() ? "" : ", ") + field.name;
  return InputError(fmt::format("no column is named {}; the columns are {}", wanted, quote(names)),
                    cause);
}

const RawRecord* model_row(Sample sample, const ReadOptions& options) {
  const auto merit = [&](const RawRecord& row) {
    const bool has_name =
        std::any_of(row.extras.begin(), row.extras.end(), [&](const Extra& field) {
          return options.column.empty() ? is_position_name(field.name)
                                        : is_same_name(field.name, options.column);
        });
    return row.extras.empty() ? 0 : 1 + (row.error.empty() ? 1 : 0) + (has_name ? 2 : 0);
  };
  const RawRecord* best = nullptr;
  int best_merit = 0;
  for (std::size_t row = 0; row < sample.size() && best_merit < 4; ++row) {
    if (const int value = merit(sample[row]); value > best_merit) {
      best = &sample[row];
      best_merit = value;
    }
  }
  return best;
}

std::vector<FieldChoice> position_choices(Sample sample, const RawRecord& model,
                                          const ReadOptions& options) {
  if (!options.column.empty()) return {given_choice(options.column, model)};
  std::vector<FieldChoice> choices;
  for (const std::string_view name : position_names()) {
    if (const Extra* field = find_field(model.extras, name))
      choices.push_back({places_from(model, field - model.extras.data(), 1)});
  }
  // `moves` may be their number, and `position` a rank.
  std::stable_partition(choices.begin(), choices.end(), [&](const FieldChoice& choice) {
    return longest_value(sample, choice.places[0]) > 2;
  });
  if (const auto family = family_of_names(model, options.dialect.board))
    choices.insert(family->basis == Basis::kUciNames ? choices.begin() : choices.end(), *family);
  if (choices.empty() && model.extras.size() == 1 && model.extras[0].name == "array")
    return {{places_from(model, 0, 1)}};
  return choices.empty() ? choices_by_contents(sample, model, options.dialect.board) : choices;
}

void choose_other_fields(Sample rows, const RawRecord& model, Basis basis, Dialect& dialect) {
  Layout& layout = dialect.layout;
  resolve_given(layout.score_field, model, kOtherScoreColumn);
  resolve_given(layout.mover_field, model, kOtherMover);
  if (!layout.score_field && basis == Basis::kContents && has_no_header(model))
    guess_score_field(rows, model, dialect);

  for (const RawRecord& row : rows) {
    for (const char* name : {"class", "target"}) {
      const Extra* label = layout.score_field ? nullptr : find_field(row.extras, name);
      if (label != nullptr && parse_outcome(label->value) &&
          find_field(row.extras, "score") == nullptr &&
          find_field(row.extras, "outcome") == nullptr) {
        layout.score_field = label->name;
      }
    }
    // A `turn` that counts the moves names no side in any row, not even when it is 1 or 2.
    const Extra* turn = find_field(row.extras, "turn");
    if (turn != nullptr && parse_score(turn->value) > 2) layout.turn_counts_moves = true;
  }
  Layout from_zero = layout;
  from_zero.players_from_zero = true;
  layout.players_from_zero = std::any_of(rows.begin(), rows.end(), [&](const RawRecord& row) {
    const auto mover = find_mover(row, from_zero);
    return mover && plain_value(mover->value) == "0" && !is_same_name(mover->name, "mark");
  });
}

}  // namespace fourfold::core
