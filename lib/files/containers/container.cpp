#include "files/containers/container.hpp"

#include "plumbing/base/text.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {

std::unique_ptr<Container> open_container(Input& input, const Framing& framing) {
  if (framing.format == InputFormat::kNumPy) return open_arrays(input, framing);
  if (framing.is_json()) return open_json(input, framing);
  return framing.is_table() ? open_table(input, framing) : open_lines(input, framing);
}

void TextContainer::count_as_passed(std::string_view line) {
  bytes_passed_ += line.size();
  if (++lines_passed_ > kMostPassedLines || bytes_passed_ > kMostSkippedBytes) {
    throw InputError(
        "blank lines or comments go on for 4,000,000 lines or 64 MiB, and the rest is not read");
  }
  if (!line.starts_with("# ") || line.size() > 40) return;
  std::vector<Cell> words;
  for (const std::string_view word : split(content_of(line.substr(2)), " "))
    words.push_back(cell('#' + std::string(word), true));
  if (!std::ranges::all_of(words, input_.is_setting, &Cell::name)) return;
  for (const Cell& word : words) set(word);
}

void TextContainer::pass_over(std::string_view line) {
  count_as_passed(line);
  lines_.skip(1);
}

void TextContainer::start(CellRow& row, CellRow::Kind kind, std::uint64_t line,
                          std::size_t length) {
  row.kind = kind;
  row.line = line;
  if (row.settings != settings_) row.settings = settings_;
  row.error.clear();
  if (length > kLongestLine) row.error = "the line is longer than 1 MiB";
  lines_passed_ = bytes_passed_ = 0;
}

bool TextContainer::set(Cell setting) {
  auto all = settings_ ? *settings_ : std::vector<Cell>();
  const auto old = std::ranges::find(all, setting.name, &Cell::name);
  if (old != all.end() && old->spelling() == setting.spelling()) return false;
  if (old != all.end() || all.size() >= 100) all.erase(old != all.end() ? old : all.begin());
  all.push_back(std::move(setting));
  settings_ = std::make_shared<const std::vector<Cell>>(std::move(all));
  return true;
}

bool is_blank_line(std::string_view line) {
  if (line.size() > kLongestLine || (!line.empty() && is_digit(line[0]))) return false;
  return trim(line).find_first_not_of(",;\t \"\x1a") == kNoPlace || trim(line).starts_with("```");
}

bool starts_like_comment(std::string_view line) {
  if (line.empty() || line.size() > kLongestLine || is_digit(line[0])) return false;
  line = trim(line);
  return line.starts_with('#') || line.starts_with("\"#") || line.starts_with("//");
}

std::string_view content_of(std::string_view line) {
  line = trim(line.substr(0, line.find('#')));
  if (line.ends_with(';') || line.ends_with(",,"))
    line = trim(line.substr(0, line.find_last_not_of(",;") + 1));
  return line;
}

}  // namespace fourfold::core
