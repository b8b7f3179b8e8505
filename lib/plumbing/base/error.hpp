#pragma once

// The library says what is wrong, and never names a flag: a Python or C caller has none. Where a
// setting would help, the message carries a Cause, and each front end words its own Remedy.
//
//   // In the header of the code that finds the fault:
//   constexpr Cause kOtherBoardSize{"other board size"};
//   throw InputError("the board has 30 cells, and 7x6 has 42", kOtherBoardSize);
//
//   // In a tool:
//   console.add_remedies({{kOtherBoardSize, "; --board sets the size"}});
//
// A note, or the refusal of one row, is a Problem that is stored or handed to a callback. Whoever
// prints it calls Remedies::explain. To add the place to an error and keep its cause:
//
//   catch (const InputError& error) { throw InputError(error.problem().after(path + ": ")); }

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace fourfold::core {

/// A kind of trouble, known by a name of its own. The empty name needs no remedy.
struct Cause {
  std::string_view name;
  bool operator==(const Cause&) const = default;
};

/// What is wrong, in words that suit every front end.
struct Problem {
  std::string text;
  Cause cause;

  [[nodiscard]] Problem after(const std::string& place) const { return {place + text, cause}; }
};

/// How one front end completes the messages of one cause.
struct Remedy {
  Cause cause;
  std::string words;  ///< Added at the end, so they bring their own punctuation.
  /// If given, the words replace the last use of this phrase instead, as a flag replaces "the
  /// memory limit".
  std::string instead_of;
};

/// A front end's remedies. Library code that writes messages into its output takes them as an
/// option.
class Remedies {
 public:
  void add(const std::vector<Remedy>& more);
  /// The text, completed by every remedy for its cause.
  [[nodiscard]] std::string explain(const Problem& problem) const;
  [[nodiscard]] std::string explain(const std::exception& error) const;

 private:
  std::vector<Remedy> remedies_;
};

/// The base of the library's errors.
class CausedError : public std::runtime_error {
 public:
  explicit CausedError(const std::string& text, Cause cause = {})
      : std::runtime_error(text), cause_(cause) {}
  explicit CausedError(const Problem& problem) : CausedError(problem.text, problem.cause) {}

  [[nodiscard]] Problem problem() const { return {what(), cause_}; }

 private:
  Cause cause_;
};

/// A request or a piece of input that cannot be accepted.
struct InputError : CausedError {
  using CausedError::CausedError;
};

/// A file that cannot be read or written, or whose contents are damaged.
struct FileError : CausedError {
  using CausedError::CausedError;
};

/// Work that needs more memory than there is.
struct MemoryError : CausedError {
  using CausedError::CausedError;
};

}  // namespace fourfold::core
