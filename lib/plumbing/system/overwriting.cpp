#include "plumbing/system/overwriting.hpp"

#include <unistd.h>

#include <filesystem>

#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {
namespace {

bool may_hold_work(const std::string& path) {
  std::error_code error;
  return work_guard().is_on && std::filesystem::is_regular_file(path, error) &&
         access(path.c_str(), R_OK) == 0;
}

bool has_magic(std::string_view bytes, std::string_view letters) {
  return bytes.starts_with(Signature{letters}.magic());
}

/// Empty if the bytes are no work.
std::string_view kind_of_work(std::string_view bytes) {
  for (const auto& [letters, kind] : {std::pair{"OLD", "a book"},
                                      {"PRT", "a part of a book"},
                                      {"JRN", "a journal or a part of a book"},
                                      {"CST", "a book"},
                                      {"CSJ", "a journal"},
                                      {"STR", "a strategy"},
                                      {"PRF", "a proof"},
                                      {"CKP", "a checkpoint"}}) {
    if (has_magic(bytes, letters)) return kind;
  }
  // Some are known only by their size, which a text may have by chance.
  const auto is_foreign_book = work_guard().is_foreign_book;
  const bool is_book = is_foreign_book != nullptr && is_foreign_book(bytes) &&
                       bytes.find('\0') != std::string_view::npos;
  return is_book ? "another program's book" : "";
}

}  // namespace

void refuse_as_output(const std::string& output, const std::vector<std::string>& inputs) {
  if (output.empty()) return;
  const std::vector<std::string> written = output == "-" ? std::vector<std::string>{"/dev/stdout"}
                                                         : std::vector{output, output + ".partial"};
  for (const std::string& path : written) {
    std::error_code error;
    // A terminal or a socket may well be both.
    if (!std::filesystem::is_regular_file(path, error)) continue;
    for (const std::string& input : inputs) {
      if (std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, path, error))
        throw InputError(printable(output == "-" ? input : path) + " is both input and output");
    }
  }
}

WorkGuard& work_guard() {
  static WorkGuard guard;
  return guard;
}

void refuse_to_replace_work(const std::string& path, const std::string& replacement) {
  if (!may_hold_work(path)) return;
  const FileContents file(path);
  const std::string_view kind = kind_of_work(file.bytes());
  if (kind.empty() || (!replacement.empty() && FileContents(replacement).bytes() == file.bytes()))
    return;
  throw InputError(
      fmt::format("{} is {}, and this would replace it by something else", file.name(), kind),
      kFinishedWork);
}

bool is_guarded_as(const std::string& path, std::string_view letters) {
  return may_hold_work(path) && has_magic(FileContents(path).bytes(), letters);
}

}  // namespace fourfold::core
