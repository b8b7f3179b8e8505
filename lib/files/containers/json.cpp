// JSON Lines and JSON documents. The lists and objects around the rows are walked through as they
// arrive, so that memory does not grow with them, and the library parses each row.

#include "files/containers/container.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {
namespace {

using JsonFault = ParsedJson::Fault;

class JsonRows final : public TextContainer {
 public:
  using TextContainer::TextContainer;

  bool next(CellRow& row) override {
    while (true) {
      const char c = next_byte();
      if (c == '\0' && lines_.available().empty()) {
        if (!open_.empty()) throw InputError("the JSON ends before its closing bracket");
        return false;
      }
      if (!open_.empty() && c == open_.back().closer) {
        if (close(row)) return true;
      } else if (read_item(row)) {
        if (broken_start_ == 0) indent_ = 0;
        return true;
      }
    }
  }

 private:
  /// A list or object that is being walked through.
  struct Level {
    char closer = ']';
    bool is_on_path = true;
    Settings outer_settings;
    std::uint64_t rows_before = 0;
    std::uint64_t items = 0;
  };

  /// Passes over punctuation, comments, and what is left of a value that was refused.
  char next_byte() {
    while (broken_start_ != 0) {
      const auto line = lines_.look(0);
      if (!line && !open_.empty()) throw InputError("the rest of the JSON is not read");
      const std::size_t indent = line ? line->find_first_not_of(" \t") : 0;
      if (line && (indent > indent_ + 1 || (*line)[indent] != broken_start_)) {
        pass_over(*line);
      } else {
        indent_ = 0;
        broken_start_ = 0;
      }
    }
    while (true) {
      const std::string_view start = lines_.look_at_bytes(1);
      const char c = start.empty() ? '\0' : start[0];
      if (std::string_view("\n\r#/`\x1a").find(c) != kNoPlace) {
        pass_over(lines_.look(0).value_or(""));
        indent_ = 0;
      } else if (is_blank(c) || c == ',' || c == ';') {
        if (++indent_ > kMostSkippedBytes)
          throw InputError("blanks go on for 64 MiB, and the rest is not read");
        lines_.take_bytes(1);
      } else {
        return c;
      }
    }
  }

  /// The key or number of the next item, and where its value starts.
  std::pair<std::string, std::size_t> look_at_name() {
    if (open_.empty()) return {"", 0};
    if (open_.back().closer == ']') return {std::to_string(open_.back().items), 0};
    const ParsedJson key = look_at_json(lines_, 0, false);
    const auto [mark, colon] = lines_.byte_after(key.end, " \t\r\n");
    if (key.fault != JsonFault::kNone || !key.value.is_text() || mark != ':')
      throw InputError("this is not valid JSON, and the rest is not read");
    return {key.value.text, lines_.byte_after(colon + 1, " \t\r\n").second};
  }

  /// True if the item gives a row.
  bool read_item(CellRow& row) {
    const auto [name, offset] = look_at_name();
    const std::size_t depth = open_.size();
    const std::vector<std::string>& path = framing_.path;
    const bool is_member = depth > 0 && open_.back().closer == '}';
    const bool is_on_path = depth == 0 || (open_.back().is_on_path &&
                                           (path[depth - 1] == "*" || path[depth - 1] == name));
    const bool is_row = is_on_path && depth == path.size();
    ParsedJson parsed = look_at_json(lines_, offset, framing_.format == InputFormat::kJsonLines);
    Cell& value = parsed.value;
    const bool is_opened =
        !is_row && !value.is_scalar() && (is_on_path || parsed.fault == JsonFault::kTooLong);
    const bool is_broken = parsed.fault != JsonFault::kNone && !is_opened;
    const std::string complaint = is_broken ? parsed.complaint(lines_.look(0).value_or("")) : "";
    if (is_broken && is_member) throw InputError(complaint + ", and the rest is not read");

    value.name = name;
    const bool is_late = is_member && note_setting(value) && rows_ > open_.back().rows_before;
    const bool is_stranger = is_row && !framing_.needed_key.empty() &&
                             rows_ == open_.back().rows_before &&
                             value.find(framing_.needed_key) == nullptr;
    const bool gives_row = is_broken || ((is_row || (depth == 0 && !is_opened)) && !is_stranger);
    start(row, gives_row ? CellRow::Kind::kCells : CellRow::Kind::kLateSettings,
          lines_.line_number() + 1);
    row.cells.clear();
    if (depth > 0) ++open_.back().items;
    if (is_opened) {
      open(value, is_on_path, offset);
    } else if (is_broken) {
      refuse(complaint, row);
    } else {
      lines_.take_bytes(parsed.end);
      if (gives_row) fill(std::move(value), is_member && path.back() == "*", row);
    }
    rows_ += gives_row ? 1 : 0;
    return gives_row || is_late;
  }

  bool note_setting(const Cell& member) {
    return input_.is_setting(member.name) && member.bytes() < 64 * kKiB && set(member);
  }

  void open(const Cell& value, bool is_on_path, std::size_t offset) {
    if (open_.size() >= kDeepestJson)
      throw InputError(ParsedJson{.fault = JsonFault::kTooDeep}.complaint(""));
    open_.push_back({value.is_list() ? ']' : '}', is_on_path, settings_, rows_});
    for (const Cell& member : value.items) note_setting(member);  // They may follow the rows.
    lines_.take_bytes(offset + 1);
  }

  /// True if a whole value has come to its end without a row, and is refused for that.
  bool close(CellRow& row) {
    const Level level = open_.back();
    open_.pop_back();
    lines_.take_bytes(1);
    settings_ = level.outer_settings;
    if (!open_.empty() || rows_ > level.rows_before || level.items == 0) return false;
    start(row, CellRow::Kind::kCells, lines_.line_number() + 1);
    row.cells.clear();
    row.error = "the JSON has nothing at " + quote(fmt::to_string(fmt::join(framing_.path, ".")));
    return true;
  }

  static void fill(Cell value, bool is_keyed, CellRow& row) {
    const Cell key = cell("key", value.name);
    if (value.is_object()) {
      row.cells = std::move(value.items);
    } else {
      row.cells.push_back(cell("value", std::move(value)));
    }
    if (is_keyed) row.cells.insert(row.cells.begin(), key);
    if (row.cells.size() > kMostColumns) {
      row.error = fmt::format("the object has more than {} keys", kMostColumns);
      row.cells.clear();
    }
  }

  /// Reading goes on at the next line, or in a document at the next one that starts alike.
  void refuse(const std::string& complaint, CellRow& row) {
    const char first = lines_.available()[0];
    row.error = complaint;
    lines_.skip(1);
    if (framing_.format == InputFormat::kJsonLines) {
      open_.clear();
    } else {
      broken_start_ = first == '[' || first == '"' ? first : '{';
    }
  }

  std::vector<Level> open_;
  std::uint64_t rows_ = 0;
  std::size_t indent_ = 0;
  char broken_start_ = 0;
};

}  // namespace

std::unique_ptr<Container> open_json(Input& input, const Framing& framing) {
  return std::make_unique<JsonRows>(input, framing);
}

}  // namespace fourfold::core
