#pragma once

// What an output must not overwrite: an input, or finished work. A book may have taken days, so
// every file that is opened for writing is checked for the latter.

#include <string>
#include <vector>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// Throws InputError if the output, or the draft from which it is made, is one of the inputs under
/// any name. "-" is the standard stream, and an empty name is no file.
void refuse_as_output(const std::string& output, const std::vector<std::string>& inputs);

constexpr Cause kFinishedWork{"finished work"};

/// It holds for the whole process, and may be changed only while one thread runs.
struct WorkGuard {
  bool is_on = true;
  /// Tells the books of other programs, which have no magic number.
  bool (*is_foreign_book)(std::string_view bytes) = nullptr;
};

WorkGuard& work_guard();

/// Throws InputError if the file is a book, part, journal, strategy, proof or checkpoint, unless
/// its bytes are those of the file `replacement`.
void refuse_to_replace_work(const std::string& path, const std::string& replacement = "");

/// Whether the guard is on, and the file is one of ours whose magic number has these letters.
bool is_guarded_as(const std::string& path, std::string_view letters);

/// Calls `check`, which reads such a file, and gives the cause of this guard to any damage it
/// finds.
template <class Check>
auto as_finished_work(const Check& check) {
  try {
    return check();
  } catch (const FileError& error) {
    throw FileError(error.what(), kFinishedWork);
  }
}

}  // namespace fourfold::core
