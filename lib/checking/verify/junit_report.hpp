#pragma once

#include <array>
#include <sstream>

#include "checking/verify/verdict.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {

/// JUnit's XML. Cases are written as they come, so that millions need no memory. The file appears
/// on `finish`, with the counts filled in.
class JUnitReport {
 public:
  explicit JUnitReport(const std::string& path) : file_(path) { unwritten_ << opening(); }

  void add(const Verdict& verdict, const std::string& details);
  void add(const Summary& summary);
  /// A run that had `trouble` ends with an error.
  void finish(const std::string& trouble);

 private:
  [[nodiscard]] std::string opening() const;
  void add_case(std::string_view group, std::string_view name, const Verdict& verdict,
                std::string_view details = "");

  ReplacementFile file_;
  Stopwatch watch_;
  std::array<std::uint64_t, 4> counts_{};  // By result.
  std::ostringstream unwritten_;
};

}  // namespace fourfold::core
