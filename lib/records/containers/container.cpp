#include "records/containers/container.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/characters.hpp"
#include "records/cells.hpp"
#include "records/fields.hpp"

namespace fourfold::core {
namespace {

constexpr std::uint64_t kMostPassedLines = 4'000'000;

void refuse_other_formats(std::string_view line) {
  struct Format {
    std::string_view signature;
    const char* refusal;
  };
  static constexpr std::array<Format, 6> kFormats{{
      {"PAR1\x15", "this is Parquet; convert it, as with pandas.read_parquet(FILE).to_csv(OUT)"},
      {"\xd0\xcf\x11\xe0", "this is an Excel workbook; save it as CSV, with the moves as text"},
      {"\x89HDF", "this is HDF5; save its array with numpy.save"},
      {"\xfd\x37zXZ", "this is compressed with xz; unpack it with xz -d"},
      {"BZh9", "this is compressed with bzip2; unpack it with bzip2 -d"},
      {"\x80", "this is a pickle, which is never loaded; save its array with numpy.save"},
  }};
  for (const Format& format : kFormats) {
    if (line.starts_with(format.signature)) throw InputError(format.refusal);
  }
  if (line.substr(0, 64).find('\0') != kNoPlace)
    throw InputError("this is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8");
}

}  // namespace

ContentLines::ContentLines(std::unique_ptr<ByteSource> bytes, const std::string& name,
                           const ReadOptions& options)
    : stored_(bytes->stored()),
      lines_(text_of(std::move(bytes), name, options.memory)),
      board_(options.dialect.board) {}

bool ContentLines::is_filler(std::string_view line, std::optional<char> delimiter,
                             std::size_t columns) const {
  if (line.size() > kLongestLine) return false;
  line = trim(line);
  if (line.empty() || is_digit(line[0])) return line.empty();
  if (line[0] != '#' && !line.starts_with("\"#")) {
    return line.starts_with("//") || line.starts_with("```") ||
           line.find_first_not_of(",;\t \"\x1a") == kNoPlace;
  }
  if (!delimiter || delimiter == ' ') return true;
  const Cells cells = split_cells(line, *delimiter).value_or(Cells(1));
  if (cells.size() < 2) return true;
  const bool is_prose = cells[0].starts_with("# ");
  const bool is_as_wide = cells.size() == columns || std::ssize(cells) > board_.cells();
  return (is_prose || !is_as_wide) &&
         std::none_of(cells.begin() + 1, cells.end(), [&](const std::string& cell) {
           if (is_position_name(cell)) return !is_prose;
           return cell.size() > 2 && (!is_prose || cells.size() == columns) &&
                  holds_position(cell, RawRecord::Form::kPosition, board_);
         });
}

void ContentLines::pass_over(std::string_view line) {
  weak_ = weak_ || trim(line) == "# weak";
  bytes_passed_ += line.size();
  if (++lines_passed_ > kMostPassedLines || bytes_passed_ > kMostSkippedBytes) {
    throw InputError(
        "blank lines or comments go on for 4,000,000 lines or 64 MiB, and the rest is not read");
  }
  lines_.skip(1);
}

std::optional<std::string_view> ContentLines::look(std::optional<char> delimiter,
                                                   std::size_t columns) {
  auto line = lines_.look(0);
  for (; line && is_filler(*line, delimiter, columns); line = lines_.look(0)) pass_over(*line);
  return line;
}

bool ContentLines::start(RawRecord& record, std::string_view line) {
  record.line = lines_.line_number() + 1;
  record.scores_are_weak = weak_;
  lines_passed_ = bytes_passed_ = 0;
  if (line.size() <= kLongestLine) return true;
  record.error = "the line is longer than 1 MiB";
  lines_.skip(1);
  return false;
}

std::string content_of(std::string_view line) {
  line = trim(line.substr(0, line.find('#')));
  if (line.ends_with(";") || line.ends_with(",,"))
    line = trim(line.substr(0, line.find_last_not_of(",;") + 1));
  return with_plain_spaces(line);
}

bool is_one_board(std::string_view text, BoardSize board) {
  const auto cells = board_values(text, board);
  if (!cells) return false;
  const auto planes = std::ssize(cells->values) / board.cells();
  const auto count = [&](const char* value) {
    return std::count(cells->values.begin(), cells->values.end(), value);
  };
  // A board of only 0 and 1 has one stone at most.
  return planes == 1 ||
         (count("0") + count("1") == std::ssize(cells->values) &&
          (count("1") > planes ||
           std::count(cells->group_sizes.begin(), cells->group_sizes.end(), board.cells()) == 0));
}

std::unique_ptr<Container> open_container(ContentLines& input, const ReadOptions& options) {
  using enum InputFormat;
  if (auto arrays = try_numpy(input, options)) return arrays;
  auto line = input.all().look(0);
  for (; line; line = input.all().look(0)) {
    const auto is_filler = [&](char delimiter) { return input.is_filler(*line, delimiter); };
    if (!is_filler(',') || !is_filler(';') || !is_filler('\t')) break;
    input.pass_over(*line);
  }
  if (!line) return nullptr;
  refuse_other_formats(*line);
  std::unique_ptr<Container> container;
  if (options.format != kLines && options.format != kGrid) {
    if (options.format != kTable) container = try_json(input, options);
    if (!container) container = try_table(input, options);
  }
  return container ? std::move(container) : open_lines(input, options);
}

}  // namespace fourfold::core
