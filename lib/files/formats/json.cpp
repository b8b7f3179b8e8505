#include "files/formats/json.hpp"

#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include <utf8.h>

#include <cmath>
#include <utility>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// The stream that RapidJSON reads. It asks for no byte before that is needed.
struct JsonBytes {
  using Ch = char;

  LineSource& lines;
  std::size_t at;
  std::size_t limit;
  bool ends_with_line;
  std::string_view seen;

  char Peek() {
    if (at >= seen.size()) {
      lines.look_at_bytes(at + 1);
      seen = lines.available();
    }
    if (at >= seen.size() || at >= limit) return '\0';
    return ends_with_line && (seen[at] == '\n' || seen[at] == '\r') ? '\0' : seen[at];
  }
  char Take() {
    const char c = Peek();
    at += c != '\0' ? 1 : 0;
    return c;
  }
  [[nodiscard]] std::size_t Tell() const { return at; }

  // For parsing in place, which is not used.
  static char* PutBegin() { return nullptr; }
  static void Put(char /*c*/) {}
  static std::size_t PutEnd(char* /*begin*/) { return 0; }
};

class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
 public:
  using Kind = Cell::Kind;
  using Size = rapidjson::SizeType;

  explicit JsonBuilder(Cell& root) : root_(root) {}

  bool Null() { return add(Kind::kNull); }
  bool Bool(bool value) { return add(Kind::kFlag, {}, value ? 1 : 0); }
  bool RawNumber(const char* text, Size size, bool /*copy*/) {
    const double number =
        size == 1 ? *text - '0' : parse_number<double>({text, size}).value_or(NAN);
    return add(Kind::kNumber, {text, size}, number);
  }
  bool String(const char* text, Size size, bool /*copy*/) { return add(Kind::kText, {text, size}); }
  bool Key(const char* text, Size size, bool /*copy*/) {
    key_.assign(text, size);
    return true;
  }
  bool StartObject() { return add(Kind::kObject); }
  bool StartArray() { return add(Kind::kList); }
  bool EndObject(Size count) { return EndArray(count); }
  bool EndArray(Size /*count*/) {
    open_.pop_back();
    return true;
  }

 private:
  bool add(Kind kind, std::string_view text = {}, double number = 0) {
    Cell& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
    value.kind = kind;
    if (!key_.empty()) value.name = std::exchange(key_, {});
    value.text = text;
    value.number = number;
    if (!value.is_scalar()) open_.push_back(&value);
    return open_.size() <= kDeepestJson;
  }

  Cell& root_;
  std::vector<Cell*> open_;
  std::string key_;
};

using JsonWriter =
    rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>, rapidjson::ASCII<>>;

void write_json_string(std::string_view text, JsonWriter& writer) {
  std::string valid;
  // The line end keeps the library from throwing at a character that is cut short.
  const std::string ended = std::string(text) + '\n';
  utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(valid));
  writer.String(valid.data(), valid.size() - 1);
}

void write_json(const Cell& value, JsonWriter& writer) {
  if (!value.is_scalar()) {
    value.is_list() ? writer.StartArray() : writer.StartObject();
    for (const Cell& item : value.items) {
      if (value.is_object()) write_json_string(item.name, writer);
      write_json(item, writer);
    }
    value.is_list() ? writer.EndArray() : writer.EndObject();
  } else if (value.is_text()) {
    write_json_string(value.text, writer);
  } else if (value.kind == Cell::Kind::kFlag) {
    writer.Bool(value.number != 0);
  } else if (value.kind == Cell::Kind::kNull || !std::isfinite(value.number)) {
    writer.Null();
  } else {
    const std::string digits = value.spelling();
    writer.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
  }
}

}  // namespace

std::string to_json(const Cell& value) {
  rapidjson::StringBuffer buffer;
  JsonWriter writer(buffer);
  write_json(value, writer);
  return {buffer.GetString(), buffer.GetSize()};
}

std::string json_string(std::string_view text) { return to_json(cell("", text)); }

std::string ParsedJson::complaint(std::string_view line) const {
  if (fault == Fault::kTooLong) return "a JSON value is longer than 1 MiB";
  if (fault == Fault::kTooDeep)
    return fmt::format("the JSON is nested more than {} deep", kDeepestJson);
  return quote(trim(line)) + " is not valid JSON";
}

Cell parse_json(std::string_view text) {
  LineSource lines(bytes_of(std::string(text)));
  ParsedJson parsed = look_at_json(lines, 0, false);
  if (parsed.fault != ParsedJson::Fault::kNone || !trim(text.substr(parsed.end)).empty())
    throw InputError(parsed.complaint(text));
  return std::move(parsed.value);
}

ParsedJson look_at_json(LineSource& lines, std::size_t start, bool ends_with_line) {
  using enum ParsedJson::Fault;
  constexpr unsigned kFlags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNanAndInfFlag |
                              rapidjson::kParseNumbersAsStringsFlag |
                              rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  ParsedJson parsed;
  JsonBytes bytes{lines, start, start + kLongestLine, ends_with_line};
  JsonBuilder builder(parsed.value);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(bytes, builder);
  parsed.end = bytes.at;
  if (bytes.at >= bytes.limit) {
    parsed.fault = kTooLong;
  } else if (result.IsError()) {
    parsed.fault = result.Code() == rapidjson::kParseErrorTermination ? kTooDeep : kInvalid;
  }
  return parsed;
}

}  // namespace fourfold::core
