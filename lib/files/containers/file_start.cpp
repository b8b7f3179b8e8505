// Tells the kinds of file apart by their first bytes.

#include "files/containers/container.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {
namespace {

void refuse_other_formats(std::string_view line) {
  for (const auto& [signature, refusal] :
       std::initializer_list<std::pair<std::string_view, const char*>>{
           {"PAR1\x15",
            "this is Parquet; convert it, as with pandas.read_parquet(FILE).to_csv(OUT)"},
           {"\xd0\xcf\x11\xe0",
            "this is an Excel workbook; save it as CSV, with the moves as text"},
           {"\x89HDF", "this is HDF5; save its array with numpy.save"},
           {"\xfd\x37zXZ", "this is compressed with xz; unpack it with xz -d"},
           {"BZh9", "this is compressed with bzip2; unpack it with bzip2 -d"},
           {"\x80", "this is a pickle, which is never loaded; save its array with numpy.save"}}) {
    if (line.starts_with(signature)) throw InputError(refusal);
  }
  if (line.substr(0, 64).find('\0') != kNoPlace)
    throw InputError("this is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8");
}

/// NumPy prints arrays without commas, and a list may have more after it on its line.
bool is_json(LineSource& lines, const ParsedJson& parsed) {
  const char inner = lines.byte_after(0, "[ \t\r\n").first;
  if (inner == '{' || inner == '"') return true;
  if (parsed.fault != ParsedJson::Fault::kNone) return parsed.fault != ParsedJson::Fault::kInvalid;
  const char after = lines.byte_after(parsed.end, " \t").first;
  return after < ' ' || after == ',' || after == ';';
}

}  // namespace

FileStart look_at_start(Input& input, InputFormat given) {
  using enum InputFormat;
  LineSource& lines = input.lines;
  lines.restart(true);
  if (auto arrays = list_arrays(input); !arrays.empty()) return {kNumPy, std::move(arrays)};
  if (given == kNumPy) throw InputError("this is not a NumPy file");

  auto line = lines.look(0);
  // A table whose rows all start like comments shows itself by its first.
  const auto is_comment = [](std::string_view text) {
    return text.starts_with('%') ||
           (starts_like_comment(text) && text.find_first_of("0123456789,") != text.find('#') + 1);
  };
  for (; line && (is_blank_line(*line) || is_comment(*line)); line = lines.look(0)) {
    if (lines.line_number() > kMostPassedLines || lines.bytes_taken() > kMostSkippedBytes)
      return {};
    lines.skip(1);
  }
  FileStart start{.first_line = std::string(trim(line.value_or("")))};
  refuse_other_formats(start.first_line);
  if (to_lower(start.first_line.substr(0, 9)) == "@relation") return {kArff};
  const bool is_given = given == kJson || given == kJsonLines;
  if (!is_given && (given != kAuto || start.first_line.find_first_of("[{") != 0)) return start;
  start.first_value = look_at_json(lines, 0, given == kJsonLines);
  const bool is_one_line = start.first_value.fault == ParsedJson::Fault::kNone &&
                           lines.available().find_first_of("\r\n") >= start.first_value.end;
  if (is_given || is_json(lines, start.first_value))
    start.format = is_given ? given : is_one_line ? kJsonLines : kJson;
  return start;
}

}  // namespace fourfold::core
