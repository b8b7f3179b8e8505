#include "records/form_reader.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace fourfold {
namespace {

/// Without case, spaces or punctuation, so that `Move List` is `move_list`.
std::string simplified(std::string_view name) {
  std::string simple;
  for (const char c : name) {
    if (!is_blank(c) && c != '_' && c != '-') simple += to_lower(c);
  }
  return simple;
}

}  // namespace

bool is_filler(std::string_view line) {
  return line.empty() || line[0] == '#' || line.starts_with("\"#") || line.starts_with("//") ||
         line.starts_with("```") ||
         (!is_digit(line[0]) && line.find_first_not_of(",;\t \"\x1a") == std::string_view::npos);
}

std::string_view content_of(std::string_view line) {
  line = trim(line.substr(0, line.find('#')));
  if (line.ends_with(";") || line.ends_with(",,"))
    line = trim(line.substr(0, line.find_last_not_of(",;") + 1));
  return line;
}

Arrival next_content_line(LineSource& lines, std::string_view& line, RawRecord& record, bool& weak,
                          Wait wait) {
  while (true) {
    if (const Arrival arrival = lines.next(line, wait); arrival != Arrival::kReady) return arrival;
    record.line = lines.line_number();
    if (line.size() > kLongestLine) {
      record.error = "the line is longer than 1 MiB";
      return Arrival::kReady;
    }
    const std::string_view content = trim(line);
    if (!is_filler(content)) {
      record.scores_are_weak = weak;
      return Arrival::kReady;
    }
    weak = weak || content == "# weak";
  }
}

std::optional<std::size_t> find_position_name(const std::vector<std::string>& names,
                                              const std::string& wanted) {
  static const std::vector<std::string> likely{
      "position", "moves",     "board",   "movelist",    "movesequence", "movestring", "sequence",
      "pos",      "positions", "history", "observation", "state",        "grid"};
  std::vector<std::string> simple(names.size());
  std::transform(names.begin(), names.end(), simple.begin(), simplified);
  for (const std::string& name : wanted.empty() ? likely : std::vector{simplified(wanted)}) {
    if (const auto found = std::find(simple.begin(), simple.end(), name); found != simple.end()) {
      return found - simple.begin();
    }
  }
  return std::nullopt;
}

}  // namespace fourfold
