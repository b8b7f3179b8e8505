#include "plumbing/jobs/output.hpp"

#include <filesystem>
#include <utility>

#include "plumbing/base/format.hpp"
#include "plumbing/system/machine.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

namespace fs = std::filesystem;

constexpr int kNoteVersion = 3;
constexpr std::size_t kMostHeldBack = 16 * kMiB;

bool is_named(const OutputRequest& request) { return !request.path.empty() && request.path != "-"; }

std::string note_path(const fs::path& output) {
  return output.parent_path() / ("." + output.filename().string() + ".resume");
}

std::string note_of_settings(const JobDescription& job, int version) {
  return fmt::format("fourfold resume {}\n{}\n{}", version, job.settings,
                     version > 1 ? job.more_settings + '\n' : "");
}

/// A note of version 1 does not tell whether the boards were drawn, but the output does.
bool has_drawings(const std::string& path) {
  std::string start;
  File::open_to_read(path).read_some(start);
  return start.find("\n| ") != std::string::npos;
}

File open_unless_input(const OutputRequest& request) {
  refuse_as_output(is_named(request) ? request.path : "-", request.job.inputs);
  for (const std::string& input : request.job.inputs) {
    std::error_code error;
    const auto status = fs::status(input == "-" ? "/dev/stdin" : input, error);
    // A mistyped name must not even leave an empty output.
    if (is_named(request) && !fs::exists(status)) File::open_to_read(input);
    if (request.resume && !fs::is_regular_file(status))
      throw InputError("resuming needs its input in files, not from a pipe", kResumeNeedsFiles);
  }
  return is_named(request) ? File::open_to_append(request.path) : File::standard_output();
}

}  // namespace

Output::Output(const OutputRequest& request) : file_(open_unless_input(request)) {
  if (!is_named(request)) return;
  const std::optional<std::string> inputs = request.job.inputs_for_note();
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
    for (EarlierRows rows{File::open_to_read(request.path), request.has_quoted_rows}; rows.next();)
      ++rows_present_;
    earlier_.emplace(EarlierRows{File::open_to_read(request.path), request.has_quoted_rows});
    has_rows_ = rows_present_ > 0;
    return;
  }
  // /dev/stdout and its like may lead to a regular file, but have no room beside them.
  if (!request.path.starts_with("/dev/") || request.path.starts_with("/dev/shm/"))
    note_path_ = note_path(request.path);
  note_ = note_of_settings(request.job, kNoteVersion) + inputs.value_or("input from a pipe\n");
  is_started_ = false;
  if (file_.size() == 0) start();
}

void Output::check_note(const OutputRequest& request, const std::string& inputs) {
  if (!fs::exists(note_path(request.path)))
    refuse_to_resume("there is no note of the run that wrote it");
  const FileContents earlier(note_path(request.path));
  int version = kNoteVersion;
  while (version > 0 && !earlier.bytes().starts_with(note_of_settings(request.job, version)))
    --version;
  if (version == 0 || (version == 1 && !request.has_quoted_rows && has_drawings(request.path)))
    refuse_to_resume("the flags have changed");
  if (earlier.bytes() != note_of_settings(request.job, version) + inputs)
    refuse_to_resume("the input has changed");
  is_unmarked_ = version < 3;
}

void Output::refuse_to_resume(std::string_view fault) {
  has_rows_ = false;
  has_gap_ = true;
  throw InputError(fmt::format("cannot resume {}: {}", file_.name(), fault), kCannotResume);
}

std::optional<std::string> Output::EarlierRows::next() {
  bool in_quotes = false;
  for (std::size_t length = 0;;) {
    if (start + length == buffer.size()) {
      buffer.erase(0, std::exchange(start, 0));
      if (!file.read_some(buffer)) return std::nullopt;
    }
    const char c = buffer[start + length++];
    if (c == '\0') return std::nullopt;
    if (c == '"' && has_quotes) in_quotes = !in_quotes;
    if (c != '\n' || in_quotes) continue;
    bytes += length;
    return buffer.substr(std::exchange(start, start + length), length);
  }
}

std::optional<std::string> Output::next_kept_row() {
  if (!earlier_) return std::nullopt;
  auto row = earlier_->next();
  if (!row) file_.truncate(earlier_->bytes);
  if (!row) earlier_.reset();
  return row;
}

void Output::write(std::string_view rows) {
  if (!has_gap_) next_kept_row();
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
