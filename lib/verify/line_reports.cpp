#include <fmt/core.h>

#include "base/text.hpp"
#include "notation/drawing.hpp"
#include "records/cells.hpp"
#include "verify/reports.hpp"

namespace fourfold {
namespace {

using Result = Verdict::Result;

/// More boards than this would bury the list of failures.
constexpr int kMostDrawings = 20;

class TextReport final : public Report {
 public:
  TextReport(Printer print, Printer aside, Reproducer reproduce)
      : print_(std::move(print)), aside_(std::move(aside)), reproduce_(std::move(reproduce)) {}

  void add(const Verdict& verdict) override {
    if (verdict.result != Result::kFailed) return;
    print_(fmt::format("{}{}: {}{}\n", verdict.source,
                       verdict.line > 0 ? fmt::format(":{}", verdict.line) : "",
                       verdict.position.empty() ? "" : verdict.position + ": ", verdict.message));
    if (!verdict.witness || drawings_ > kMostDrawings) return;
    if (drawings_++ == kMostDrawings)
      return aside_("No more boards are drawn; --format jsonl and --junit have the details.\n");
    (verdict.witness->narrowing.empty() ? aside_ : print_)(describe(*verdict.witness, reproduce_));
  }

  void add(const Summary& summary) override {
    if (summary.skipped > 0) {
      print_(fmt::format("{}: skipped for {} {}\n", summary.name, summary.skipped, summary.remark));
    } else if (summary.passed + summary.failed == 0) {
      print_(fmt::format("{}: skipped ({})\n", summary.name, summary.remark));
    } else {
      print_(fmt::format("{}: {} right, {} wrong ({})\n", summary.name, summary.passed,
                         summary.failed, summary.remark));
    }
  }

  void finish(const Tally& tally, const std::string& trouble) override {
    if (trouble.empty() || trouble == kInterrupted)
      print_(fmt::format("{} passed, {} failed\n", tally.passed, tally.failed));
  }

 private:
  Printer print_;
  Printer aside_;
  Reproducer reproduce_;
  int drawings_ = 0;
};

/// A member to follow others, or nothing for an empty value.
std::string member(std::string_view name, std::string_view value) {
  return value.empty() ? "" : fmt::format(",\"{}\":{}", name, json_string(value));
}

class JsonLinesReport final : public Report {
 public:
  JsonLinesReport(Printer print, Reproducer reproduce)
      : print_(std::move(print)), reproduce_(std::move(reproduce)) {}

  void add(const Verdict& verdict) override {
    constexpr std::array kResults{"passed", "failed", "skipped", "refused"};
    std::string line = member("result", kResults[static_cast<int>(verdict.result)]) +
                       member("source", verdict.source);
    if (verdict.line > 0) line += fmt::format(",\"line\":{}", verdict.line);
    line += member("position", verdict.position) + member("kind", verdict.kind) +
            member("message", verdict.message);
    if (const auto& witness = verdict.witness) {
      line += member("witness", witness->text) + member("narrowing", witness->narrowing) +
              member("reproduce", reproduce_(*witness));
    }
    print_(R"({"type":"position")" + line + "}\n");
  }

  void add(const Summary& summary) override {
    print_(fmt::format(R"({{"type":"check"{},"passed":{},"failed":{},"skipped":{}{}}})"
                       "\n",
                       member("name", summary.name), summary.passed, summary.failed,
                       summary.skipped, member("remark", summary.remark)));
  }

  void finish(const Tally& tally, const std::string& trouble) override {
    print_(fmt::format(R"({{"type":"total","passed":{},"failed":{}{}}})"
                       "\n",
                       tally.passed, tally.failed, member("error", trouble)));
  }

 private:
  Printer print_;
  Reproducer reproduce_;
};

}  // namespace

std::unique_ptr<Report> make_text_report(Printer print, Printer aside, Reproducer reproduce) {
  return std::make_unique<TextReport>(std::move(print), std::move(aside), std::move(reproduce));
}

std::unique_ptr<Report> make_jsonl_report(Printer print, Reproducer reproduce) {
  return std::make_unique<JsonLinesReport>(std::move(print), std::move(reproduce));
}

std::string describe(const Witness& witness, const Reproducer& reproduce) {
  std::string text;
  if (!witness.narrowing.empty())
    text = fmt::format("    narrowed to {}: {}\n", witness.text, witness.narrowing);
  const std::string board = draw_board(witness.position);
  for (const std::string_view row : split(board, "\n")) text += fmt::format("    {}\n", row);
  return text + fmt::format("    reproduce: {}\n", printable(reproduce(witness)));
}

}  // namespace fourfold
