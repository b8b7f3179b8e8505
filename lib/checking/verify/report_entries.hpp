#pragma once

// What a report says of each kind of result, for people and for programs.

#include "checking/verify/baseline.hpp"

namespace fourfold::core {

struct ReportEntry {
  std::string text;  ///< Whole lines, or none.
  std::string json;
};

/// `command` reproduces the verdict's fault, or is empty.
ReportEntry entry_of(const Verdict& verdict, const std::string& command);
ReportEntry entry_of(const Summary& summary);
/// `engine` is as in a verdict.
ReportEntry entry_of(const Grades& grades, const std::string& engine);
ReportEntry entry_of(const CommonTraits& traits, const std::string& engine);
ReportEntry entry_of(const Comparison& comparison);
/// `trouble` is what cut the run short, if anything did.
ReportEntry entry_of(const Tally& tally, const std::string& trouble);

/// What helps to find the cause of a failure, indented: the engine's other lines, the witness's
/// board and the command that reproduces it.
std::string describe(const Verdict& verdict, const std::string& command);

}  // namespace fourfold::core
