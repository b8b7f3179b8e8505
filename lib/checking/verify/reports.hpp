#pragma once

#include <functional>
#include <memory>
#include <string>

#include "checking/verify/verdict.hpp"

namespace fourfold::core {

/// Takes whole lines, with their ends.
using Printer = std::function<void(const std::string&)>;
/// Gives the command that shows a witness's fault again.
using Reproducer = std::function<std::string(const Witness&)>;

/// A line for each failure and summary, and the tally. A witness is drawn under a failure that was
/// narrowed down or needs a sequence, and otherwise given to `aside`.
std::unique_ptr<Report> make_text_report(Printer print, Printer aside, Reproducer reproduce);

/// A JSON object for each verdict and summary, and one for the tally.
std::unique_ptr<Report> make_jsonl_report(Printer print, Reproducer reproduce);

/// JUnit's XML, with a test case for each verdict and summary. The file appears on `finish`.
std::unique_ptr<Report> make_junit_report(const std::string& path, Reproducer reproduce);

/// What helps to find the cause of a failure, indented: the engine's other lines, the witness's
/// board and the command that reproduces it.
std::string describe(const Verdict& verdict, const Reproducer& reproduce);

/// How a position is named in a run of several engines; in any other run, `engine` is empty.
std::string with_engine(const std::string& position, const std::string& engine);

/// A position and its score as a line of input, without the line end.
std::string input_line(const std::string& position, const std::optional<KnownScore>& score);

}  // namespace fourfold::core
