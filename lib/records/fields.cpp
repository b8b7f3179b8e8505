#include "records/fields.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/outcome.hpp"
#include "records/scored_line.hpp"

namespace fourfold::core {
namespace {

using Names = std::span<const std::string_view>;

constexpr auto kPositionNames = std::to_array<std::string_view>(
    {"position", "moves", "board", "movelist", "movesequence", "movestring", "sequence", "pos",
     "positions", "history", "observation", "state", "grid", "boards", "observations", "states"});
constexpr auto kMoverNames = std::to_array<std::string_view>(
    {"mark", "tomove", "sidetomove", "playertomove", "currentplayer", "curplayer", "nextplayer",
     "activeplayer", "toplay", "mover", "stm", "whoseturn", "currentturn", "playerturn", "marks"});
constexpr auto kVagueMoverNames =
    std::to_array<std::string_view>({"player", "turn", "side", "players"});
constexpr auto kWidthNames = std::to_array<std::string_view>({"columns", "cols", "width"});
constexpr auto kHeightNames = std::to_array<std::string_view>({"rows", "height"});
constexpr auto kLineNames = std::to_array<std::string_view>({"inarow", "connect", "winlength"});

bool is_among(std::string_view name, Names names) {
  return std::any_of(names.begin(), names.end(), [&](auto one) { return is_same_name(name, one); });
}

const Extra* find_likeliest(Fields fields, Names names) {
  for (const std::string_view name : names) {
    if (const Extra* field = find_field(fields, name)) return field;
  }
  return nullptr;
}

bool is_missing(const Extra& field) {
  return field.value.empty() || field.value == "?" || (field.is_json && field.value == "null");
}

const Extra* find_place(Fields fields, const FieldPlace& place) {
  const bool is_there = place.index < fields.size() && fields[place.index].name == place.name;
  return is_there ? &fields[place.index] : find_field(fields, place.name);
}

}  // namespace

bool is_same_name(std::string_view one, std::string_view other) {
  const auto is_letter_or_digit = [](char c) { return !is_blank(c) && c != '_' && c != '-'; };
  for (const char *a = one.begin(), *b = other.begin();; ++a, ++b) {
    a = std::find_if(a, one.end(), is_letter_or_digit);
    b = std::find_if(b, other.end(), is_letter_or_digit);
    if (a == one.end() || b == other.end()) return a == one.end() && b == other.end();
    if (to_lower(*a) != to_lower(*b)) return false;
  }
}

const Extra* find_field(Fields fields, std::string_view name) {
  const auto found = std::find_if(fields.begin(), fields.end(), [&](const Extra& field) {
    return is_same_name(field.name, name);
  });
  return found == fields.end() ? nullptr : &*found;
}

std::span<const std::string_view> position_names() { return kPositionNames; }
bool is_position_name(std::string_view name) { return is_among(name, kPositionNames); }

bool changes_question(std::string_view name) {
  return is_among(name, kMoverNames) || is_among(name, kWidthNames) ||
         is_among(name, kHeightNames) || is_among(name, kLineNames) ||
         is_among(name, kVagueMoverNames);
}

void take_position(const Dialect& dialect, RawRecord& raw) {
  using enum RawRecord::Form;
  if (raw.form != kRow && raw.form != kObject) return;
  const Layout& layout = dialect.layout;
  const bool is_one_field = layout.position.size() <= 1;
  std::vector<const Extra*> taken;
  taken.reserve(layout.position.size());
  for (const FieldPlace& place : layout.position) taken.push_back(find_place(raw.extras, place));
  if (is_one_field && layout.takes_familiar_names && (taken.empty() || taken[0] == nullptr))
    taken = {find_likeliest(raw.extras, kPositionNames)};

  std::vector<bool> is_taken(raw.extras.size());
  for (std::size_t place = 0; place < taken.size(); ++place) {
    if (const Extra* field = taken[place]) {
      is_taken[field - raw.extras.data()] = true;
      raw.text += is_one_field ? field->value : plain_value(field->value) + ',';
    } else if (raw.error.empty()) {
      const std::string name = is_one_field && layout.takes_familiar_names
                                   ? "position, moves or board"
                                   : quote(layout.position[place].name);
      raw.error = dialect.explain({"no key is named " + name, kOtherColumn});
    }
  }
  if (raw.form == kObject && raw.text.empty() && raw.error.empty()) raw.text = "start";
  raw.form = is_one_field ? kPosition : kCells;
  std::erase_if(raw.extras,
                [&](const Extra& field) { return is_taken[&field - raw.extras.data()]; });
}

void check_rules(Fields fields, BoardSize board) {
  int width = board.width();
  int height = board.height();
  for (const Extra& field : fields) {
    const auto number = parse_score(field.value);
    if (!number) continue;
    if (is_among(field.name, kWidthNames)) width = *number;
    if (is_among(field.name, kHeightNames)) height = *number;
    if (is_among(field.name, kLineNames) && *number != 4)
      throw InputError(
          fmt::format("{} is {}, and only four in a row is solved", field.name, *number));
  }
  if (width != board.width() || height != board.height()) {
    throw InputError(
        fmt::format("the file gives {0} columns and {1} rows, not {2}; use the size {0}x{1}", width,
                    height, board.name()),
        kSizeInFile);
  }
}

std::optional<Extra> find_mover(const RawRecord& raw, const Layout& layout) {
  if (layout.mover_field == "") return std::nullopt;
  for (const Fields fields : {Fields(raw.extras), Fields(raw.settings)}) {
    const Extra* mover = layout.mover_field ? find_field(fields, *layout.mover_field)
                                            : find_likeliest(fields, kMoverNames);
    if (mover != nullptr && !is_missing(*mover)) return *mover;
    for (const std::string_view name : kVagueMoverNames) {
      if (layout.mover_field || (name == "turn" && layout.turn_counts_moves)) continue;
      mover = find_field(fields, name);
      if (mover != nullptr && side_named(mover->value, layout) != 0) return *mover;
    }
  }
  return std::nullopt;
}

int side_named(std::string_view value, const Layout& layout) {
  std::string name = plain_value(value);
  if (name == "red" || name == "yellow" || name == "black" || name == "white" || name == "blue")
    name.resize(layout.cells.meaning_of(name) > 0 ? name.size() : 1);
  if (layout.players_from_zero) return name == "0" ? 1 : name == "1" ? 2 : 0;
  if (const int meaning = layout.cells.meaning_of(name); meaning > 0) return meaning;
  for (const int side : {1, 2}) {
    const std::string number = std::to_string(side);
    if (name == number || name == "p" + number || is_same_name(name, "player" + number) ||
        name == (side == 1 ? "first" : "second")) {
      return side;
    }
  }
  return 0;
}

std::optional<KnownScore> find_known_score(const RawRecord& raw, const Layout& layout,
                                           const Position& position) {
  static constexpr auto kUsual = std::to_array<std::string_view>({"score", "scores", "outcome"});
  if (raw.extras.empty() || layout.score_field == "") return std::nullopt;
  const std::array<std::string_view, 1> chosen{layout.score_field ? *layout.score_field
                                                                  : std::string_view()};
  for (const std::string_view name : layout.score_field ? Names(chosen) : Names(kUsual)) {
    const Extra* field = find_field(raw.extras, name);
    if (field == nullptr || is_missing(*field) || is_inexact_score(field->value)) continue;
    // The class of the UCI data set is the first player's result.
    const bool is_class = is_same_name(name, "class") || is_same_name(name, "target");
    if (const auto outcome = parse_outcome(field->value))
      return KnownScore{is_class && !position.first_player_moves() ? -*outcome : *outcome, true};
    if (const auto score = parse_score(field->value))
      return KnownScore{*score, raw.scores_are_weak || is_same_name(name, "outcome")};
    throw InputError(fmt::format("{} is {}, which cannot be read as a score",
                                 printable(field->name), quote(field->value)),
                     kOtherScoreColumn);
  }
  return std::nullopt;
}

bool is_row_of_totals(const RawRecord& raw) {
  static constexpr auto kWords =
      std::to_array<std::string_view>({"total", "totals", "sum", "grandtotal"});
  return is_among(raw.text, kWords) ||
         (!raw.extras.empty() && is_among(raw.extras[0].value, kWords));
}

}  // namespace fourfold::core
