#include "jobs/output.hpp"

#include <filesystem>
#include <optional>
#include <utility>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "system/machine.hpp"
#include "system/same_file.hpp"

namespace fourfold::core {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFirstNoteVersion = "fourfold resume 1\n";
constexpr std::string_view kNoteVersion = "fourfold resume 2\n";
constexpr std::size_t kMostHeldBack = 16 * kMiB;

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

std::string note_of_settings(const OutputRequest& request) {
  return fmt::format("{}{}\n{}\n", kNoteVersion, request.settings, request.more_settings);
}

/// A note of version 1 does not tell whether the boards were drawn, but the output does.
bool has_drawings(const std::string& path) {
  std::string start;
  File::open_to_read(path).read_some(start);
  return start.find("\n| ") != std::string::npos;
}

void check_note(const OutputRequest& request, const std::string& inputs) {
  const auto refuse = [&](std::string_view fault) {
    throw InputError(fmt::format("cannot resume {}: {}", request.path, fault), kCannotResume);
  };
  if (!fs::exists(note_path(request.path))) refuse("there is no note of the run that wrote it");
  const FileContents earlier(note_path(request.path));
  const bool is_first_version = earlier.bytes().starts_with(kFirstNoteVersion);
  const std::string settings = is_first_version
                                   ? fmt::format("{}{}\n", kFirstNoteVersion, request.settings)
                                   : note_of_settings(request);
  if (!earlier.bytes().starts_with(settings) ||
      (is_first_version && !request.has_quoted_rows && has_drawings(request.path)))
    refuse("the flags have changed");
  if (earlier.bytes() != settings + inputs) refuse("the input has changed");
}

File open_unless_input(const OutputRequest& request) {
  refuse_as_output(request.path.empty() ? "-" : request.path, request.inputs);
  for (const std::string& input : request.inputs) {
    // A mistyped name must not even leave an empty output.
    if (std::error_code error; !request.path.empty() && !fs::exists(as_path(input), error))
      File::open_to_read(input);
    if (std::error_code error; request.resume && !fs::is_regular_file(as_path(input), error))
      throw InputError("resuming needs its input in files, not from a pipe", kResumeNeedsFiles);
  }
  return request.path.empty() ? File::standard_output() : File::open_to_append(request.path);
}

}  // namespace

Output::Output(const OutputRequest& request) : file_(open_unless_input(request)) {
  if (request.path.empty()) return;
  const std::optional<std::string> inputs = describe_inputs(request.inputs);
  if (!file_.is_regular()) {
    if (request.resume)
      throw InputError("resuming needs its output in a regular file", kResumeNeedsFiles);
    return;
  }
  file_.lock();
  is_named_file_ = true;
  can_be_resumed_ = inputs.has_value();
  if (request.resume && file_.size() > 0) {
    check_note(request, inputs.value());
    rows_present_ = keep_whole_rows(request, file_);
    has_rows_ = rows_present_ > 0;
    return;
  }
  // /dev/stdout and its like may lead to a regular file, but have no room beside them.
  if (!request.path.starts_with("/dev/") || request.path.starts_with("/dev/shm/"))
    note_path_ = note_path(request.path);
  note_ = note_of_settings(request) + inputs.value_or("input from a pipe\n");
  is_started_ = false;
  if (file_.size() == 0) start();
}

void Output::write(std::string_view rows) {
  if (held_back_.size() > kMostHeldBack) start();
  if (!is_started_) held_back_ += rows;
  if (!is_started_ || has_gap_) return;
  has_gap_ = true;
  file_.write(rows);
  has_gap_ = false;
  has_rows_ = has_rows_ || !rows.empty();
}

bool Output::save() {
  if (!is_named_file_ || !is_started_) return false;
  file_.sync();
  return has_rows_;
}

void Output::start() {
  if (is_started_) return;
  // The note is written before the file is emptied, as that may fail, but it counts only once the
  // old rows are gone for good.
  std::optional<ReplacementFile> note;
  if (!note_path_.empty()) note.emplace(note_path_).write(note_);
  if (file_.size() > 0) {
    file_.truncate(0);
    file_.sync();
  }
  if (note) note->commit();
  is_started_ = true;
  write(std::exchange(held_back_, {}));
}

}  // namespace fourfold::core
