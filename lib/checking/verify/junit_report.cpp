#include "checking/verify/junit_report.hpp"

#include <pugixml.hpp>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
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

}  // namespace

void JUnitReport::add(const Verdict& verdict, const std::string& details) {
  const std::string name = with_engine(verdict.position, verdict.engine);
  add_case(verdict.source, verdict.line > 0 ? fmt::format("line {}: {}", verdict.line, name) : name,
           verdict, details);
}

void JUnitReport::add(const Summary& summary) {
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

void JUnitReport::finish(const std::string& trouble) {
  if (!trouble.empty()) add_case("checks", "run", {.result = Result::kRefused, .message = trouble});
  file_.write(unwritten_.str() + "</testsuite>\n</testsuites>\n");
  file_.draft().seek(0);
  file_.commit(opening());
}

/// Always of the same length.
std::string JUnitReport::opening() const {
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

void JUnitReport::add_case(std::string_view group, std::string_view name, const Verdict& verdict,
                           std::string_view details) {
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
    fault.text() = xml_text(details).c_str();
  }
  test.print(unwritten_, "", pugi::format_raw);
  unwritten_ << '\n';
  if (unwritten_.view().size() >= 64 * kKiB) file_.write(std::exchange(unwritten_, {}).view());
}

}  // namespace fourfold::core
