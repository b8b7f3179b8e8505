#include <fmt/core.h>

#include "base/progress.hpp"
#include "base/text.hpp"
#include "system/file.hpp"
#include "system/machine.hpp"
#include "verify/reports.hpp"

namespace fourfold {
namespace {

using Result = Verdict::Result;

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : printable(text, "\n")) {
    switch (c) {
      case '&': xml += "&amp;"; break;
      case '<': xml += "&lt;"; break;
      case '>': xml += "&gt;"; break;
      case '"': xml += "&quot;"; break;
      default: xml += c;
    }
    // Valid in UTF-8, but not in XML.
    if (xml.ends_with("\uFFFE") || xml.ends_with("\uFFFF")) xml.replace(xml.size() - 3, 3, "?");
  }
  return xml;
}

/// Cases are written as they come, and the counts at the top are filled in last.
class JUnitReport final : public Report {
 public:
  JUnitReport(const std::string& path, Reproducer reproduce)
      : file_(path), reproduce_(std::move(reproduce)), unwritten_(opening()) {}

  void add(const Verdict& verdict) override {
    add_case(verdict.source,
             verdict.line > 0 ? fmt::format("line {}: {}", verdict.line, verdict.position)
                              : verdict.position,
             verdict);
  }

  void add(const Summary& summary) override {
    Verdict verdict{.message = summary.remark};
    if (summary.failed > 0) {
      verdict = Verdict::failure(summary.name, fmt::format("{} wrong", summary.failed));
    } else if (summary.passed == 0) {
      verdict.result = Result::kSkipped;
      if (summary.skipped > 0)
        verdict.message = fmt::format("{} {}", summary.skipped, summary.remark);
    }
    add_case("checks", summary.name, verdict);
  }

  void finish(const Tally& tally, const std::string& trouble) override {
    if (!trouble.empty() || tally.passed + tally.failed == 0) {
      add_case("checks", "run",
               {.result = Result::kRefused,
                .message = trouble.empty() ? "there was nothing to check" : trouble});
    }
    file_.write(unwritten_ + "</testsuite>\n</testsuites>\n");
    file_.overwrite_start(opening());
    file_.commit();
  }

 private:
  /// Always of the same length.
  [[nodiscard]] std::string opening() const {
    const auto count = [&](Result result) { return counts_[static_cast<int>(result)]; };
    const std::string totals =
        fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")",
                    counts_[0] + counts_[1] + counts_[2] + counts_[3], count(Result::kFailed),
                    count(Result::kRefused), count(Result::kSkipped), watch_.seconds());
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "<testsuite name=\"verify\" {:160}>\n",
        totals);
  }

  void add_case(std::string_view group, std::string_view name, const Verdict& verdict) {
    constexpr std::array kElements{"", "failure", "skipped", "error"};
    ++counts_[static_cast<int>(verdict.result)];
    unwritten_ += fmt::format(R"(<testcase classname="{}" name="{}")", escaped(group),
                              escaped(name.empty() ? group : name));
    if (verdict.result == Result::kPassed) {
      unwritten_ += "/>\n";
    } else {
      unwritten_ += fmt::format(
          "><{0}{1} message=\"{2}\">{3}</{0}></testcase>\n",
          kElements[static_cast<int>(verdict.result)],
          verdict.kind.empty() ? "" : fmt::format(" type=\"{}\"", escaped(verdict.kind)),
          escaped(verdict.message),
          verdict.witness ? escaped(describe(*verdict.witness, reproduce_)) : "");
    }
    if (unwritten_.size() >= 64 * kKiB) file_.write(std::exchange(unwritten_, {}));
  }

  ReplacementFile file_;
  Reproducer reproduce_;
  Stopwatch watch_;
  std::array<std::uint64_t, 4> counts_{};  // By result.
  std::string unwritten_;
};

}  // namespace

std::unique_ptr<Report> make_junit_report(const std::string& path, Reproducer reproduce) {
  return std::make_unique<JUnitReport>(path, std::move(reproduce));
}

}  // namespace fourfold
