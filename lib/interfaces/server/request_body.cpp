#include "interfaces/server/request_body.hpp"

#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include "files/streams/line_source.hpp"
#include "interfaces/server/http/route.hpp"
#include "interfaces/server/position_list.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr int kDeepestBody = 64;
/// Reading a position or a parameter takes many times its size in memory.
constexpr std::size_t kLargestItem = 64 * kKiB;

/// Cuts a JSON list or object into its items. A tree of a whole body would be fifty times as large.
class JsonItems : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonItems> {
 public:
  using Size = rapidjson::SizeType;
  struct Item {
    std::string key;
    std::string text;  ///< A string as it is, and anything else as compact JSON.
    bool is_list;
  };

  explicit JsonItems(const std::string& json) {
    using namespace rapidjson;
    StringStream stream(json.c_str());
    const ParseResult result =
        Reader()
            .Parse<kParseNanAndInfFlag | kParseNumbersAsStringsFlag | kParseCommentsFlag |
                   kParseTrailingCommasFlag>(stream, *this);
    if (result.IsError() || stream.Tell() != json.size()) {
      const std::size_t end = result.IsError() ? result.Offset() : stream.Tell();
      throw InputError(fmt::format("the body is not valid JSON from byte {} on", end + 1));
    }
  }

  std::vector<Item> items;  ///< No more than a list may have.
  std::size_t count = 0;
  bool is_list = false;

  bool Null() { return RawNumber("null", 4, false); }
  bool Bool(bool value) {
    return value ? RawNumber("true", 4, false) : RawNumber("false", 5, false);
  }
  bool RawNumber(const char* text, Size size, bool /*copy*/) {
    return depth_ > 1 ? writer_.RawValue(text, size, rapidjson::kNumberType) : add({text, size});
  }
  bool String(const char* text, Size size, bool /*copy*/) {
    return depth_ > 1 ? writer_.String(text, size) : add({text, size});
  }
  bool Key(const char* text, Size size, bool /*copy*/) {
    if (depth_ == 1) key_.assign(text, size);
    return depth_ == 1 || writer_.Key(text, size);
  }
  bool StartObject() { return enter() || writer_.StartObject(); }
  bool StartArray() {
    is_list |= depth_ == 0;
    return enter() || writer_.StartArray();
  }
  bool EndObject(Size /*count*/) { return --depth_ == 0 || (writer_.EndObject() && leave(false)); }
  bool EndArray(Size /*count*/) { return --depth_ == 0 || (writer_.EndArray() && leave(true)); }

 private:
  /// True for the outermost value.
  bool enter() {
    if (++depth_ > kDeepestBody)
      throw InputError(fmt::format("the JSON is nested more than {} deep", kDeepestBody));
    return depth_ == 1;
  }

  bool leave(bool was_list) {
    if (depth_ > 1) return true;
    add({written_.GetString(), written_.GetSize()}, was_list);
    written_.Clear();
    writer_.Reset(written_);
    return true;
  }

  bool add(std::string_view text, bool was_list = false) {
    if (depth_ == 1 && ++count <= kLongestList)
      items.push_back({key_, std::string(text), was_list});
    return true;
  }

  int depth_ = 0;
  std::string key_;
  rapidjson::StringBuffer written_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_{written_};
};

std::string unpacked(const std::string& body) try {
  LineSource lines(text_of(bytes_of(body), "the body", kMiB));
  const std::string_view text = lines.look_at_bytes(kLargestBody + 1);
  if (text.size() > kLargestBody) throw body_too_large();
  return std::string(text);
} catch (const FileError& error) {
  throw InputError(error.problem());
}

void require_small(const std::string& text, const std::string& name) {
  if (text.size() > kLargestItem)
    throw HttpError(kHttpTooLarge, name + " is larger than " + describe_size(kLargestItem));
}

std::vector<std::string> texts_in_list(const JsonItems& list) {
  if (list.count > kLongestList) {
    throw HttpError(kHttpTooLarge, fmt::format("the list has {} items, and the limit is {}",
                                               list.count, kLongestList));
  }
  std::vector<std::string> texts;
  for (const auto& [key, text, is_list] : list.items) {
    require_small(text, fmt::format("item {} of the list", texts.size() + 1));
    texts.push_back(is_list && text == "[]" ? "start" : text);
  }
  return texts;
}

}  // namespace

std::vector<std::string> positions_in_body(const std::string& body, Parameters& parameters) {
  const JsonItems whole(unpacked(body));
  if (whole.is_list) return texts_in_list(whole);
  std::optional<std::vector<std::string>> positions;
  for (const auto& [key, text, is_list] : whole.items) {
    if (key != "positions") require_small(text, quote(key));
    auto texts = is_list ? texts_in_list(JsonItems(text)) : std::vector{text};
    // A list is written with commas, as in an address.
    parameters.add(key, key == "positions" ? "" : fmt::to_string(fmt::join(texts, ",")));
    if (key == "positions" && is_list) positions = std::move(texts);
  }
  if (!positions)
    throw InputError("the body must be a list of positions, or an object with one in 'positions'");
  return std::move(*positions);
}

}  // namespace fourfold::core
