// JSON Lines, and JSON documents. A document is cut into its elements as it arrives, so that memory
// does not grow with it, and the library parses each element.

#include <fmt/core.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "records/form_reader.hpp"

namespace fourfold {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kDeepestNesting = 64;
constexpr std::string_view kSpace = " \t\r\n";

/// Follows strings and brackets through JSON text, a byte at a time.
class Nesting {
 public:
  void pass(char c) {
    if (in_string_) {
      in_string_ = escaped_ || c != '"';
      escaped_ = !escaped_ && c == '\\';
    } else if (c == '"') {
      in_string_ = true;
    } else if (c == '[' || c == '{') {
      deepest_ = std::max(deepest_, ++depth_);
    } else if (c == ']' || c == '}') {
      --depth_;
    }
  }
  [[nodiscard]] bool is_outside() const { return depth_ <= 0 && !in_string_; }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] bool is_too_deep() const { return deepest_ > kDeepestNesting; }

 private:
  int depth_ = 0;
  int deepest_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

Nesting nesting_of(std::string_view text) {
  Nesting nesting;
  for (const char c : text) nesting.pass(c);
  return nesting;
}

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump(-1, ' ', true);
}

std::vector<std::string> keys_of(const Json& object) {
  std::vector<std::string> keys;
  for (const auto& item : object.items()) keys.push_back(item.key());
  return keys;
}

void fill(const Json& value, const std::string& wanted, RawRecord& record) {
  record.form = RawRecord::Form::kPosition;
  if (!value.is_object()) {
    record.text = text_of(value);
    if (record.text.empty()) record.text = "start";
    return;
  }
  const std::vector<std::string> keys = keys_of(value);
  const auto position = find_position_name(keys, wanted);
  if (position) {
    fill(value[keys[*position]], "", record);
  } else {
    record.error = fmt::format("no key is named {}; --column picks one",
                               wanted.empty() ? "position, moves or board" : quote(wanted));
  }
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const Json& extra = value[keys[key]];
    if (key != position) record.extras.push_back({keys[key], text_of(extra), !extra.is_string()});
  }
}

/// The list in an object such as `{"name": "openings", "positions": [{...}, {...}]}`, or null.
const Json* wrapped_list(const Json& value, const std::string& wanted) {
  if (!value.is_object()) return nullptr;
  const std::vector<std::string> keys = keys_of(value);
  const auto position = find_position_name(keys, wanted);
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const Json& list = value[keys[key]];
    const bool is_plural = to_lower(keys[key]) == "positions";
    if (list.is_array() && !list.empty() && !list[0].is_number() &&
        (position ? key == position && is_plural : list[0].is_object())) {
      return &list;
    }
  }
  return nullptr;
}

/// Where the wrapped list starts in an object that is cut off inside that list.
std::optional<std::size_t> start_of_wrapped_list(std::string_view text, const std::string& wanted) {
  Nesting nesting;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (nesting.depth() == 1) start = at;
    nesting.pass(text[at]);
  }
  const std::size_t first = text.find_first_not_of(kSpace, start + 1);
  if (text[start] != '[' || first == std::string_view::npos || is_digit(text[first]))
    return std::nullopt;
  const Json outline =
      Json::parse(std::string(text.substr(0, start)) + (text[first] == '{' ? "[{}]}" : "[[]]}"),
                  nullptr, false);
  const Json* list = wrapped_list(outline, wanted);
  return list != nullptr && list == &outline.back() ? std::optional(start) : std::nullopt;
}

class JsonForm : public FormReader {
 public:
  JsonForm(LineSource& lines, std::string column) : lines_(lines), column_(std::move(column)) {}

  Arrival next(RawRecord& record, Wait wait) final {
    if (!listed_.empty()) {
      record.line = list_line_;
      fill(listed_.front(), column_, record);
      listed_.pop_front();
      return Arrival::kReady;
    }
    std::string_view text;
    const Arrival arrival = next_value(text, record, wait);
    if (arrival != Arrival::kReady || !record.error.empty()) return arrival;
    if (nesting_of(text).is_too_deep()) {
      record.error = fmt::format("the JSON is nested more than {} deep", kDeepestNesting);
      return arrival;
    }
    const Json value = Json::parse(text, nullptr, false);
    if (value.is_discarded()) {
      record.error = fmt::format("{} is not valid JSON", quote(trim(text)));
    } else if (const Json* list = wrapped_list(value, column_)) {
      listed_.assign(list->begin(), list->end());
      list_line_ = record.line;
      return next(record, wait);
    } else {
      fill(value, column_, record);
    }
    return arrival;
  }

 protected:
  /// The text of the next value, or else an error in the record; and the record's line.
  virtual Arrival next_value(std::string_view& text, RawRecord& record, Wait wait) = 0;
  LineSource& lines() { return lines_; }
  [[nodiscard]] const std::string& column() const { return column_; }

 private:
  LineSource& lines_;
  std::string column_;
  std::deque<Json> listed_;
  std::uint64_t list_line_ = 0;
};

class JsonLines final : public JsonForm {
 public:
  using JsonForm::JsonForm;

 private:
  Arrival next_value(std::string_view& text, RawRecord& record, Wait wait) override {
    return next_content_line(lines(), text, record, weak_, wait);
  }

  bool weak_ = false;
};

/// The elements of arrays, or values that simply follow each other.
class JsonDocument final : public JsonForm {
 public:
  using JsonForm::JsonForm;

 private:
  Arrival next_value(std::string_view& text, RawRecord& record, Wait wait) override {
    while (!given_up_) {
      if (scanned_ == 0 && nesting_.is_outside()) skip_punctuation();
      record.line = lines().line_number() + 1;
      const bool is_whole = scan_value();
      if (scanned_ > kLongestLine && enter_wrapped_list()) continue;
      if (scanned_ > kLongestLine || nesting_.is_too_deep()) {
        given_up_ = true;
        record.error = fmt::format(
            "a JSON value is longer than 1 MiB or nested more than {} deep, and the rest is not "
            "read",
            kDeepestNesting);
        return Arrival::kReady;
      }
      const Arrival more = is_whole ? Arrival::kEnded : lines().read_more(wait);
      if (more == Arrival::kNotYet) return more;
      if (more == Arrival::kReady) continue;
      given_up_ = scanned_ == 0;
      const bool is_cut_short = in_wrapper_ && !in_array_ ? !is_whole : given_up_ && in_array_;
      if (given_up_ && !is_cut_short) break;
      if (is_cut_short) record.error = "the JSON ends before its closing bracket";
      text = lines().available().substr(0, scanned_);
      lines().take_bytes(std::exchange(scanned_, 0));
      nesting_ = {};
      const bool ends_wrapper = !in_array_ && std::exchange(in_wrapper_, false);
      if (!is_cut_short && (ends_wrapper || text.starts_with("```"))) continue;
      return Arrival::kReady;
    }
    return Arrival::kEnded;
  }

  /// An object that is too long to parse whole is read as the list that it wraps.
  bool enter_wrapped_list() {
    if (in_array_ || in_wrapper_ || nesting_.is_too_deep()) return false;
    const auto start = start_of_wrapped_list(lines().available().substr(0, kLongestLine), column());
    if (!start) return false;
    lines().take_bytes(*start + 1);
    scanned_ = 0;
    nesting_ = {};
    in_array_ = in_wrapper_ = true;
    return true;
  }

  void skip_punctuation() {
    for (; !lines().available().empty(); lines().take_bytes(1)) {
      const char c = lines().available()[0];
      if (in_wrapper_ && !in_array_) return nesting_.pass('{');  // What is left is one value.
      if (c == (in_array_ ? ']' : '[')) {
        in_array_ = !in_array_;
      } else if (c != ',' && kSpace.find(c) == std::string_view::npos) {
        return;
      }
    }
  }

  /// Goes on through what has arrived; true once the value has ended.
  bool scan_value() {
    for (const char c : lines().available().substr(scanned_)) {
      if (scanned_ > 0 && nesting_.is_outside() && (c == ',' || c == ']' || c == '\n')) return true;
      nesting_.pass(c);
      ++scanned_;
      if (nesting_.is_outside() && (c == '}' || c == ']' || c == '"')) return true;
    }
    return false;
  }

  Nesting nesting_;
  std::size_t scanned_ = 0;
  bool in_array_ = false;
  bool in_wrapper_ = false;
  bool given_up_ = false;
};

/// A first line that is a whole object or list of numbers, or a broken one above another.
bool looks_like_json_lines(LineSource& lines, std::size_t first) {
  const std::string line(trim(lines.peek(first, kLookAhead).value_or("")));
  const std::size_t inner = line.find_first_not_of(kSpace, 1);
  if (inner == std::string::npos) return false;
  const bool is_whole = nesting_of(line).is_outside();
  if (line[0] == '[' && !is_digit(line[inner])) {
    return is_whole && trim(lines.peek(first + 1, Wait{}).value_or("")).starts_with('[') &&
           line[inner] != '{';
  }
  return is_whole || lines.peek(first + 1, kLookAhead).value_or("").starts_with(line[0]);
}

}  // namespace

std::unique_ptr<FormReader> try_json(LineSource& lines, const ReadOptions& options) {
  if (options.format == InputFormat::kJsonLines)
    return std::make_unique<JsonLines>(lines, options.column);
  if (options.format == InputFormat::kJson)
    return std::make_unique<JsonDocument>(lines, options.column);

  constexpr std::size_t kMostFillerLines = 300;
  std::size_t first = 0;
  auto line = lines.peek(first, Wait{});
  for (; line && is_filler(trim(*line)) && first < kMostFillerLines;
       line = lines.peek(++first, kLookAhead)) {
  }
  // A whole document may be one line, too long to peek at.
  const std::string_view start = trim(line.value_or(first == 0 ? lines.available() : ""));
  if (!start.starts_with('{') && !start.starts_with('[')) return nullptr;
  const bool has_score_after_list =
      start[0] == '[' && line && nesting_of(start).is_outside() && !start.ends_with(']');
  if (has_score_after_list) return nullptr;
  if (looks_like_json_lines(lines, first))
    return std::make_unique<JsonLines>(lines, options.column);
  lines.skip(first);
  return std::make_unique<JsonDocument>(lines, options.column);
}

}  // namespace fourfold
