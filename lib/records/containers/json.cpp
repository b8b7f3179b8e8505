// JSON Lines and JSON documents. The lists and objects around the rows are walked through as they
// arrive, so that memory does not grow with them, and the library parses each row.

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/characters.hpp"
#include "records/containers/container.hpp"
#include "records/containers/json_value.hpp"
#include "records/fields.hpp"

namespace fourfold::core {
namespace {

using Fault = ParsedJson::Fault;

constexpr std::string_view kJsonSpace = " \t\r\n";

/// The place of the next byte that is not one of `passed`, and that byte; '\0' at the end.
std::pair<std::size_t, char> byte_after(LineSource& lines, std::size_t at,
                                        std::string_view passed) {
  for (; at < kLongestLine && lines.look_at_bytes(at + 1).size() > at; ++at) {
    if (passed.find(lines.available()[at]) == kNoPlace) return {at, lines.available()[at]};
  }
  return {at, at < kLongestLine ? '\0' : ' '};
}

Extra field_of(const JsonValue& value, const std::string& name) {
  return {name, value.to_text(), value.kind != JsonValue::Kind::kString};
}

bool is_configuration(const JsonValue& member) {
  return member.is_object() &&
         (is_same_name(member.key, "configuration") || is_same_name(member.key, "config"));
}

/// Keeps what changes the question, from a member or from the configuration that it is.
void note_settings(const JsonValue& member, std::vector<Extra>& settings) {
  if (is_configuration(member)) {
    for (const JsonValue& inner : member.items) note_settings(inner, settings);
  } else if (member.items.empty() && member.text.size() < 100 && changes_question(member.key)) {
    std::erase_if(settings, [&](const Extra& old) { return is_same_name(old.name, member.key); });
    settings.push_back(field_of(member, member.key));
  }
}

class JsonRows final : public Container {
 public:
  JsonRows(ContentLines& input, const ReadOptions& options)
      : input_(input),
        lines_(input.all()),
        options_(options),
        board_(options.dialect.board),
        by_lines_(options.format == InputFormat::kJsonLines) {}

  bool next(RawRecord& record) override {
    while (true) {
      const char c = next_byte();
      const std::uint64_t line = lines_.line_number() + 1;
      if (c == '\0' && lines_.available().empty()) {
        if (!open_.empty()) throw InputError("the JSON ends before its closing bracket");
        return false;
      }
      if (!open_.empty() && c == open_.back().closer) {
        close();
      } else if (!open_.empty() && open_.back().closer == '}' ? read_member(record)
                                                              : read_value(c, record)) {
        ++rows_;
        input_.start(record, {});
        record.line = line;
        if (broken_start_ == 0) indent_ = 0;
        return true;
      }
    }
  }

  [[nodiscard]] std::string name() const override { return by_lines_ ? "JSON Lines" : "JSON"; }

 private:
  /// A list or object that is being walked through.
  struct Level {
    char closer = ']';
    bool has_rows_as_members = false;
    bool is_replay = false;
    std::vector<Extra> settings;
    std::uint64_t rows_before = 0;
  };

  /// Passes over punctuation, comments, and what is left of a value that was refused.
  char next_byte() {
    while (broken_start_ != 0) {
      const auto line = lines_.look(0);
      if (!line && !open_.empty()) throw InputError("the rest of the JSON is not read");
      const std::size_t indent = line ? line->find_first_not_of(" \t") : 0;
      if (!line || (indent <= indent_ + 1 && (*line)[indent] == broken_start_)) {
        broken_start_ = 0;
        indent_ = 0;
        break;
      }
      input_.pass_over(*line);
    }
    while (true) {
      const std::string_view start = lines_.look_at_bytes(1);
      const char c = start.empty() ? '\0' : start[0];
      if (c == '\n' || c == '\r' || c == '#' || c == '/' || c == '`' || c == '\x1a') {
        input_.pass_over(lines_.look(0).value_or(""));
        indent_ = 0;
      } else if (c == ' ' || c == '\t' || c == ',') {
        if (++indent_ > kMostSkippedBytes)
          throw InputError("blanks go on for 64 MiB, and the rest is not read");
        lines_.take_bytes(1);
      } else {
        return c;
      }
    }
  }

  void open(Level level, std::size_t bytes) {
    if (open_.size() >= kDeepestJson) throw InputError(nesting_fault());
    level.rows_before = rows_;
    open_.push_back(std::move(level));
    lines_.take_bytes(bytes);
  }

  void close() {
    if (open_.back().closer == '}' && open_.back().rows_before == rows_ && open_.size() == 1)
      throw InputError("a JSON value is longer than 1 MiB, and holds no list of positions");
    open_.pop_back();
    lines_.take_bytes(1);
  }

  [[nodiscard]] std::vector<Extra> settings() const {
    return open_.empty() ? std::vector<Extra>() : open_.back().settings;
  }

  /// False if the value is no row, but has been opened.
  bool read_value(char first, RawRecord& record) {
    const bool is_step = !open_.empty() && open_.back().is_replay;
    if (first == '[' && !is_step && byte_after(lines_, 1, kJsonSpace).second == '{') {
      open({.settings = settings()}, 1);
      return false;
    }
    const ParsedJson parsed = look_at_json(lines_, 0, by_lines_);
    const JsonValue& value = parsed.value;
    const bool is_sound = parsed.fault == Fault::kNone;
    const bool is_one_line =
        lines_.available().substr(0, parsed.end).find_first_of("\r\n") == kNoPlace;
    if (!is_step && (is_sound || parsed.fault == Fault::kTooLong ||
                     (!is_one_line && value.is_array() &&
                      (value.items.empty() || value.items[0].kind == JsonValue::Kind::kString)))) {
      if (value.is_array()
              ? !is_sound || is_list(value, is_one_line)
              : value.is_object() &&
                    (holds_rows(value) || (!is_sound && find_position(value) == nullptr))) {
        open(level_for(value), 1);
        return false;
      }
    }
    if (!is_sound) return refuse(parsed, record);
    if (open_.empty() && rows_ == 0 && is_one_line && options_.format != InputFormat::kJson)
      by_lines_ = true;
    lines_.take_bytes(parsed.end);
    record.settings = settings();
    if (is_step) {
      add_step(value, record);
    } else if (value.is_object()) {
      add_members(value, record);
    } else {
      record.form = RawRecord::Form::kPosition;
      record.text =
          value.kind == JsonValue::Kind::kString && value.text.empty() ? "start" : value.to_text();
    }
    return true;
  }

  bool read_member(RawRecord& record) {
    const ParsedJson key = look_at_json(lines_, 0, false);
    const auto [colon, mark] = byte_after(lines_, key.end, kJsonSpace);
    if (key.fault != Fault::kNone || key.value.kind != JsonValue::Kind::kString || mark != ':')
      throw InputError("this is not valid JSON, and the rest is not read");
    ParsedJson parsed = look_at_json(lines_, colon + 1, false);
    JsonValue& member = parsed.value;
    member.key = key.value.text;
    Level& level = open_.back();
    if (!level.has_rows_as_members && leads_to_rows(member)) {
      open(level_for(member), byte_after(lines_, colon + 1, kJsonSpace).first + 1);
      return false;
    }
    if (parsed.fault != Fault::kNone)
      throw InputError(fault_of(parsed) + ", and the rest is not read");
    lines_.take_bytes(parsed.end);
    if (!level.has_rows_as_members) {
      const std::size_t known = level.settings.size();
      note_settings(member, level.settings);
      if (level.settings.size() > known && rows_ > level.rows_before) {
        // It comes too late for the rows, which is no matter only if it changes nothing.
        check_rules(level.settings, board_);
        if (find_mover({.settings = {level.settings.back()}}, {}))
          throw InputError("the side to move is given after the positions; put it before them");
      }
      return false;
    }
    record.settings = level.settings;
    record.form = RawRecord::Form::kObject;
    const bool is_score = member.kind == JsonValue::Kind::kPlain && member.text.size() <= 5;
    const bool is_keyed_by_position =
        member.is_object() ? find_position(member) == nullptr : is_score || member.is_array();
    record.extras.push_back({is_keyed_by_position ? "position" : "key", member.key});
    if (member.is_object())
      add_members(member, record);
    else
      record.extras.push_back(field_of(member, is_score ? "score" : "value"));
    return true;
  }

  [[nodiscard]] Level level_for(const JsonValue& value) const {
    Level level{value.is_array() ? ']' : '}', is_keyed(value), is_replay(value), settings()};
    for (const JsonValue& member : value.items) note_settings(member, level.settings);
    return level;
  }

  [[nodiscard]] const JsonValue* find_position(const JsonValue& object) const {
    const auto found =
        std::find_if(object.items.begin(), object.items.end(), [&](const JsonValue& member) {
          return (is_position_name(member.key) || is_wanted(member.key)) && !leads_to_rows(member);
        });
    return found == object.items.end() ? nullptr : &*found;
  }
  [[nodiscard]] bool is_wanted(const std::string& key) const {
    return !options_.column.empty() && is_same_name(key, options_.column);
  }

  /// Whether an array lists positions, rather than the moves or cells of one.
  [[nodiscard]] bool is_list(const JsonValue& array, bool is_one_line) const {
    if (array.items.empty()) return open_.empty() && !by_lines_;
    if (is_one_board(array.to_text(), board_)) return false;
    const bool has_long_item =
        std::any_of(array.items.begin(), array.items.end(), [](const JsonValue& item) {
          return item.kind != JsonValue::Kind::kPlain ||
                 (item.text.size() > 2 && all_digits(item.text));
        });
    return open_.empty() && !by_lines_ && (has_long_item || !is_one_line);
  }

  static bool is_replay(const JsonValue& member) {
    return member.key == "steps" && !member.items.empty() && member.items[0].is_array();
  }

  /// Such as `{"4453": -2, "12": 0}`, or `{"first game": {"moves": "4453"}}`.
  [[nodiscard]] bool is_keyed(const JsonValue& object) const {
    if (!object.is_object() || object.items.empty() || find_position(object) != nullptr)
      return false;
    const auto count = std::min<std::ptrdiff_t>(std::ssize(object.items), 50);
    const auto rows = std::count_if(
        object.items.begin(), object.items.begin() + count, [&](const JsonValue& member) {
          if (member.is_object() && find_position(member) != nullptr) return true;
          const bool may_be_name =
              is_letter(member.key[0]) && member.key.size() < 8 && member.key != "start";
          return member.key.empty() ||
                 (!may_be_name && holds_position(member.key, RawRecord::Form::kPosition, board_));
        });
    // The cells of a board may have the keys 0 to 41, most of which are moves too.
    const bool is_numbered =
        count > 10 && std::abs(parse_number<int>(object.items[9].key).value_or(0) - 9) <= 1;
    return 2 * rows > count && (!is_numbered || object.items[0].is_object());
  }

  [[nodiscard]] bool leads_to_rows(const JsonValue& member) const {
    if (member.items.empty()) return false;
    const bool is_plural =
        member.key.ends_with('s') && !is_same_name(member.key, "moves") &&
        (is_position_name(member.key) || is_wanted(member.key) || member.key == "games");
    if (member.is_object()) return is_plural && is_keyed(member);
    const JsonValue& first = member.items[0];
    if (first.is_object())
      return is_plural || find_position(first) != nullptr ||
             std::ssize(first.items) >= board_.cells();
    return is_replay(member) || (is_plural && first.kind != JsonValue::Kind::kPlain &&
                                 !is_one_board(member.to_text(), board_));
  }

  [[nodiscard]] bool holds_rows(const JsonValue& object) const {
    return find_position(object) == nullptr &&
           (std::any_of(object.items.begin(), object.items.end(),
                        [&](const JsonValue& member) { return leads_to_rows(member); }) ||
            is_keyed(object));
  }

  /// The members of an object that holds the position, such as an `observation`, join the row.
  void add_members(const JsonValue& object, RawRecord& record) const {
    record.form = RawRecord::Form::kObject;
    if (object.items.size() > kMostColumns) {
      record.error = fmt::format("the object has more than {} keys", kMostColumns);
      return;
    }
    const JsonValue* holder = find_position(object);
    if (holder != nullptr && holder->is_object() && find_position(*holder) != nullptr) {
      const std::size_t start = record.extras.size();
      add_members(*holder, record);
      if (is_wanted(holder->key) && !find_position(*holder)->is_object() && record.error.empty())
        record.extras[start + (find_position(*holder) - holder->items.data())].name = holder->key;
    } else {
      holder = nullptr;
    }
    for (const JsonValue& member : object.items) {
      if (&member != holder) record.extras.push_back(field_of(member, member.key));
      if (is_configuration(member)) note_settings(member, record.settings);
    }
  }

  /// In Kaggle's replays the first agent has the board, and a mark that is its own, not the
  /// mover's.
  void add_step(const JsonValue& step, RawRecord& record) const {
    const JsonValue* seen = step.items.empty() ? nullptr : find_position(step.items[0]);
    add_members(seen != nullptr ? *seen : JsonValue(), record);
    std::erase_if(record.extras, [](const Extra& field) { return field.name == "mark"; });
  }

  static std::string nesting_fault() {
    return fmt::format("the JSON is nested more than {} deep", kDeepestJson);
  }

  std::string fault_of(const ParsedJson& parsed) {
    if (parsed.fault == Fault::kTooLong) return "a JSON value is longer than 1 MiB";
    if (parsed.fault == Fault::kTooDeep) return nesting_fault();
    return quote(trim(lines_.look(0).value_or(""))) + " is not valid JSON";
  }

  /// Reading goes on at the next line, or in a document at the next one that starts alike.
  bool refuse(const ParsedJson& parsed, RawRecord& record) {
    const char first = lines_.look(0).value_or(" ")[0];
    record.error = fault_of(parsed);
    lines_.skip(1);
    if (by_lines_) open_.clear();
    if (!by_lines_) broken_start_ = first == '[' || first == '"' ? first : '{';
    return true;
  }

  ContentLines& input_;
  LineSource& lines_;
  ReadOptions options_;
  BoardSize board_;
  bool by_lines_;
  std::vector<Level> open_;
  std::uint64_t rows_ = 0;
  std::size_t indent_ = 0;
  char broken_start_ = 0;
};

}  // namespace

std::unique_ptr<Container> try_json(ContentLines& input, const ReadOptions& options) {
  const auto [start, first] = byte_after(input.all(), 0, kJsonSpace);
  bool is_json = first == '{' || options.format != InputFormat::kAuto;
  if (first == '[' && !is_json) {
    // NumPy prints arrays without commas, and a list of moves may have a score after it.
    const char inner = byte_after(input.all(), start, "[ \t\r\n").second;
    is_json = inner == '{' || inner == '"';
    if (!is_json) {
      const ParsedJson parsed = look_at_json(input.all(), start, false);
      is_json = parsed.fault == Fault::kNone
                    ? byte_after(input.all(), parsed.end, " \t").second < ' '
                    : parsed.fault != Fault::kInvalid;
    }
  }
  return is_json ? std::make_unique<JsonRows>(input, options) : nullptr;
}

}  // namespace fourfold::core
