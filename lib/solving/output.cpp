#include "solving/output.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <optional>

#include "base/bytes.hpp"

namespace fourfold {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNoteVersion = "fourfold resume 1\n";

fs::path as_path(const std::string& input) { return input == "-" ? "/dev/stdin" : input; }

std::string note_path(const fs::path& output) {
  return output.parent_path() / ("." + output.filename().string() + ".resume");
}

/// Nothing if an input cannot be read twice.
std::optional<std::string> describe_inputs(const std::vector<std::string>& inputs) {
  std::string text;
  for (const std::string& input : inputs) {
    if (std::error_code error; !fs::is_regular_file(as_path(input), error)) return std::nullopt;
    File file = File::open_to_read(input);
    const std::uint64_t start = file.tell();
    std::uint32_t checksum = 0;
    for (std::string chunk; file.read_some(chunk); chunk.clear())
      checksum = crc32_of(chunk, checksum);
    file.seek(start);
    text += fmt::format("input {} {:08x}\n", file.size() - start, checksum);
  }
  return text;
}

/// Cuts the file after its last whole row, or before the zeros that a power cut can leave.
std::uint64_t keep_whole_rows(const OutputRequest& request, File& output) {
  File file = File::open_to_read(request.path);
  std::uint64_t rows = 0;
  std::uint64_t offset = 0;
  std::uint64_t end_of_rows = 0;
  bool in_quotes = false;
  bool intact = true;
  for (std::string chunk; intact && file.read_some(chunk); chunk.clear()) {
    for (const char c : chunk) {
      ++offset;
      intact = intact && c != '\0';
      if (c == '"' && request.has_quoted_rows) in_quotes = !in_quotes;
      if (c != '\n' || in_quotes || !intact) continue;
      ++rows;
      end_of_rows = offset;
    }
  }
  output.truncate(end_of_rows);
  return rows;
}

void check_note(const OutputRequest& request, const std::string& settings,
                const std::string& note) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("cannot resume {}: {}; leave out --resume to start afresh",
                                 request.path, cause));
  };
  if (!fs::exists(note_path(request.path))) refuse("there is no note of the run that wrote it");
  const FileContents earlier(note_path(request.path));
  if (!earlier.bytes().starts_with(settings)) refuse("the flags have changed");
  if (earlier.bytes() != note) refuse("the input has changed");
}

}  // namespace

Output open_output(const OutputRequest& request) {
  for (const std::string& input : request.inputs) {
    if (std::error_code error; fs::is_regular_file(request.path, error) &&
                               fs::equivalent(as_path(input), request.path, error)) {
      throw InputError(fmt::format("{} is both input and output", request.path));
    }
    // A mistyped name must not cost the earlier output.
    if (std::error_code error; !fs::exists(as_path(input), error)) File::open_to_read(input);
  }
  const auto inputs = describe_inputs(request.inputs);
  if (request.resume && !inputs)
    throw InputError("--resume needs its input in files, not from a pipe");

  Output output{File::open_to_append(request.path)};
  if (!output.file.is_regular()) {
    if (request.resume) throw InputError("--resume needs its output in a regular file");
    return output;
  }
  output.file.lock();
  const std::string settings = fmt::format("{}{}\n", kNoteVersion, request.settings);
  if (request.resume && output.file.size() > 0) {
    check_note(request, settings, settings + *inputs);
    output.rows_present = keep_whole_rows(request, output.file);
    return output;
  }
  output.file.truncate(0);
  // /dev/stdout and its like may lead to a regular file, but have no room beside them.
  if (request.path.starts_with("/dev/") && !request.path.starts_with("/dev/shm/")) return output;
  ReplacementFile note(note_path(request.path));
  note.write(settings + inputs.value_or("input from a pipe\n"));
  note.commit();
  return output;
}

}  // namespace fourfold
