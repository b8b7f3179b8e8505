#include <pugixml.hpp>
#include <sstream>

#include "checking/verify/reports.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/progress.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/file.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

using Result = Verdict::Result;

/// XML cannot hold control characters, U+FFFE or U+FFFF, even as references.
std::string xml_text(std::string_view text) {
  std::string safe = printable(text, "\n");
  for (const char* banned : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = safe.find(banned, at)) != safe.npos;) safe.replace(at, 3, "?");
  }
  return safe;
}

/// Cases are written as they come, so that millions need no memory. The counts are filled in last.
class JUnitReport final : public Report {
 public:
  JUnitReport(const std::string& path, Reproducer reproduce)
      : file_(path), reproduce_(std::move(reproduce)) {
    unwritten_ << opening();
  }

  void add(const Verdict& verdict) override {
    const std::string name = with_engine(verdict.position, verdict.engine);
    add_case(verdict.source,
             verdict.line > 0 ? fmt::format("line {}: {}", verdict.line, name) : name, verdict);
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
    file_.write(unwritten_.str() + "</testsuite>\n</testsuites>\n");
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
    pugi::xml_document document;
    pugi::xml_node test = document.append_child("testcase");
    test.append_attribute("classname") = xml_text(group).c_str();
    test.append_attribute("name") = xml_text(name.empty() ? group : name).c_str();
    if (verdict.result != Result::kPassed) {
      pugi::xml_node fault = test.append_child(kElements[static_cast<int>(verdict.result)]);
      if (!verdict.kind.empty()) fault.append_attribute("type") = xml_text(verdict.kind).c_str();
      fault.append_attribute("message") = xml_text(verdict.message).c_str();
      fault.text() = xml_text(describe(verdict, reproduce_)).c_str();
    }
    test.print(unwritten_, "", pugi::format_raw);
    unwritten_ << '\n';
    if (unwritten_.view().size() >= 64 * kKiB) file_.write(std::exchange(unwritten_, {}).view());
  }

  ReplacementFile file_;
  Reproducer reproduce_;
  Stopwatch watch_;
  std::array<std::uint64_t, 4> counts_{};  // By result.
  std::ostringstream unwritten_;
};

}  // namespace

std::unique_ptr<Report> make_junit_report(const std::string& path, Reproducer reproduce) {
  return std::make_unique<JUnitReport>(path, std::move(reproduce));
}

}  // namespace fourfold::core
