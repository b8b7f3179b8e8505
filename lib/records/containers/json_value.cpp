#include "records/containers/json_value.hpp"

#include <rapidjson/reader.h>

#include <utility>

#include "streams/quoting.hpp"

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
  using Kind = JsonValue::Kind;
  using Size = rapidjson::SizeType;

  explicit JsonBuilder(JsonValue& root) : root_(root) {}

  bool Null() { return add(Kind::kPlain, "null"); }
  bool Bool(bool value) { return add(Kind::kPlain, value ? "true" : "false"); }
  bool RawNumber(const char* text, Size size, bool /*copy*/) {
    return add(Kind::kPlain, {text, size});
  }
  bool String(const char* text, Size size, bool /*copy*/) {
    return add(Kind::kString, {text, size});
  }
  bool Key(const char* text, Size size, bool /*copy*/) {
    key_.assign(text, size);
    return true;
  }
  bool StartObject() { return add(Kind::kObject, {}); }
  bool StartArray() { return add(Kind::kArray, {}); }
  bool EndObject(Size count) { return EndArray(count); }
  bool EndArray(Size /*count*/) {
    open_.pop_back();
    return true;
  }

 private:
  bool add(Kind kind, std::string_view text) {
    JsonValue& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
    value = {kind, std::exchange(key_, {}), std::string(text)};
    if (value.is_array() || value.is_object()) open_.push_back(&value);
    return open_.size() <= kDeepestJson;
  }

  JsonValue& root_;
  std::vector<JsonValue*> open_;
  std::string key_;
};

void append_json(const JsonValue& value, std::string& out) {
  if (!value.is_array() && !value.is_object()) {
    out += value.kind == JsonValue::Kind::kString ? json_string(value.text) : value.text;
    return;
  }
  out += value.is_array() ? '[' : '{';
  for (const JsonValue& item : value.items) {
    if (&item != value.items.data()) out += ',';
    if (value.is_object()) out += json_string(item.key) + ':';
    append_json(item, out);
  }
  out += value.is_array() ? ']' : '}';
}

}  // namespace

std::string JsonValue::to_text() const {
  std::string out = text;
  if (is_array() || is_object()) append_json(*this, out);
  return out;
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
