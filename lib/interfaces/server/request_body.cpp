#include "files/formats/json.hpp"
#include "interfaces/server/server.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// Reading a position or a parameter takes many times its size in memory.
constexpr std::size_t kLargestItem = 64 * kKiB;
constexpr std::size_t kLargestSmallBody = 8 * kKiB;

std::string unpacked(const std::string& body) try {
  LineSource lines(text_of(bytes_of(body), "the body", kMiB));
  const std::string_view text = lines.look_at_bytes(kLargestBody + 1);
  if (text.size() > kLargestBody) throw body_too_large();
  return std::string(text);
} catch (const FileError& error) {
  throw InputError(error.problem());
}

std::string text_of_item(const Cell& item, const std::string& name) {
  std::string text = item.is_text() ? item.text : to_json(item);
  if (text.size() > kLargestItem)
    throw HttpError(kHttpTooLarge, name + " is larger than " + describe_size(kLargestItem));
  return text == "[]" ? "start" : text;
}

std::vector<std::string> texts_in_list(const Cell& list) {
  if (list.items.size() > kLongestList) {
    throw HttpError(kHttpTooLarge, fmt::format("the list has {} items, and the limit is {}",
                                               list.items.size(), kLongestList));
  }
  std::vector<std::string> texts;
  for (const Cell& item : list.items)
    texts.push_back(text_of_item(item, fmt::format("item {} of the list", texts.size() + 1)));
  return texts;
}

}  // namespace

std::vector<std::string> positions_in_body(const std::string& body, Parameters& parameters) {
  const std::string text = unpacked(body);
  // A body's tree can be fifty times its size, so the large ones take turns.
  static std::mutex one_at_a_time;
  std::unique_lock turn(one_at_a_time, std::defer_lock);
  if (text.size() > kLargestSmallBody) turn.lock();
  const Cell whole = parse_json(text);
  if (whole.is_list()) return texts_in_list(whole);
  const Cell* positions = whole.find("positions");
  if (positions == nullptr || !positions->is_list() || whole.items.size() > kLongestList)
    throw InputError("the body must be a list of positions, or an object with one in 'positions'");
  for (const Cell& member : whole.items) {
    // A list is written with commas, as in an address.
    parameters.add(member.name, &member == positions ? ""
                                : member.is_list()
                                    ? fmt::to_string(fmt::join(texts_in_list(member), ","))
                                    : text_of_item(member, quote(member.name)));
  }
  return texts_in_list(*positions);
}

}  // namespace fourfold::core
