#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/drawing.hpp"
#include "streams/quoting.hpp"
#include "verify/reports.hpp"

namespace fourfold::core {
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
    const std::string name = printable(with_engine(verdict.position, verdict.engine));
    print_(fmt::format("{}{}: {}{}\n", verdict.source,
                       verdict.line > 0 ? fmt::format(":{}", verdict.line) : "",
                       name.empty() ? "" : name + ": ", verdict.message));
    if (!verdict.witness || drawings_ > kMostDrawings) return;
    if (drawings_++ == kMostDrawings)
      return aside_("No more boards are drawn; --format jsonl and --junit have the details.\n");
    const bool says_more = !verdict.witness->narrowing.empty() ||
                           !verdict.witness->sequence.empty() || !verdict.engine_output.empty();
    (says_more ? print_ : aside_)(describe(verdict, reproduce_));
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

  void grade(const std::string& engine, const Grades& grades) override {
    print_((engine.empty() ? "" : printable(engine) + ":\n") + grades.describe(false) + '\n');
  }

  void compare(const Comparison& comparison) override {
    for (const std::string& name : comparison.newly_failing)
      print_("newly failing: " + printable(name) + '\n');
    for (const std::string& name : comparison.fixed) print_("fixed: " + printable(name) + '\n');
    print_(fmt::format("baseline: {} newly failing, {} fixed, {} still failing\n",
                       comparison.newly_failing.size(), comparison.fixed.size(),
                       comparison.still_failing));
    print_(comparison.timed == 0
               ? "time: no position has a time in both runs\n"
               : fmt::format("time: {:.3f} s, and {:.3f} s in the baseline, for {} positions\n",
                             comparison.seconds, comparison.seconds_before, comparison.timed));
  }

  void finish(const Tally& tally, const std::string& trouble) override {
    if (trouble.empty() || trouble == kInterrupted || trouble == kStoppedEarly)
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

std::string number_member(std::string_view name, std::optional<int> value) {
  return value ? fmt::format(",\"{}\":{}", name, *value) : "";
}

std::string list_member(std::string_view name, const std::vector<std::string>& values) {
  std::string list;
  for (const std::string& value : values) list += (list.empty() ? "" : ",") + json_string(value);
  return fmt::format(",\"{}\":[{}]", name, list);
}

std::string grade_members(const MoveCounts& counts) {
  std::string text = fmt::format(",\"moves\":{}", counts.moves);
  for (const auto& [name, part] : {std::pair{"best", counts.best_share()},
                                   {"kept", counts.kept_share()},
                                   {"blunders", counts.blunder_share()}}) {
    text += fmt::format(R"(,"{}":{{"count":{},"share":{:.6f},"low":{:.6f},"high":{:.6f}}})", name,
                        part.count, part.share, part.low, part.high);
  }
  return text;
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
    line += member("position", verdict.position) + member("engine", verdict.engine) +
            member("kind", verdict.kind) + member("message", verdict.message) +
            number_member("expected", verdict.expected) + number_member("actual", verdict.actual);
    if (verdict.graded) line += number_member("move", verdict.graded->column + 1);
    if (verdict.seconds) line += fmt::format(",\"seconds\":{:.6f}", *verdict.seconds);
    if (!verdict.engine_output.empty()) line += list_member("engine_output", verdict.engine_output);
    if (const auto& witness = verdict.witness) {
      line += member("witness", witness->text) + member("narrowing", witness->narrowing);
      if (witness->is_reproducible) line += member("reproduce", reproduce_(*witness));
    }
    print_(R"({"type":"position")" + line + "}\n");
  }

  void add(const Summary& summary) override {
    print_(fmt::format(R"({{"type":"check"{},"passed":{},"failed":{},"skipped":{},)"
                       R"("independent":{}{}}})"
                       "\n",
                       member("name", summary.name), summary.passed, summary.failed,
                       summary.skipped, summary.is_independent, member("remark", summary.remark)));
  }

  void grade(const std::string& engine, const Grades& grades) override {
    const std::string start = R"({"type":"grade")" + member("engine", engine);
    for (const auto& [ply, counts] : grades.by_ply)
      print_(start + number_member("ply", ply) + grade_members(counts) + "}\n");
    std::vector<std::string> worst;
    worst.reserve(grades.worst.size());
    for (const GradedMove& move : grades.worst) worst.push_back(move.text);
    print_(start + grade_members(grades.total) + list_member("worst", worst) + "}\n");
  }

  void compare(const Comparison& comparison) override {
    print_(fmt::format(R"({{"type":"baseline"{}{},"still_failing":{},"timed":{},)"
                       R"("seconds":{:.6f},"baseline_seconds":{:.6f}}})"
                       "\n",
                       list_member("newly_failing", comparison.newly_failing),
                       list_member("fixed", comparison.fixed), comparison.still_failing,
                       comparison.timed, comparison.seconds, comparison.seconds_before));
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

std::string describe(const Verdict& verdict, const Reproducer& reproduce) {
  if (!verdict.witness) return "";
  const Witness& witness = *verdict.witness;
  std::string text;
  if (!witness.narrowing.empty())
    text = fmt::format("    narrowed to {}: {}\n", witness.text, witness.narrowing);
  const std::string board = draw_board(witness.position);
  for (const std::string_view row : split(board, "\n")) text += fmt::format("    {}\n", row);
  if (witness.is_reproducible)
    text += fmt::format("    reproduce: {}\n", printable(reproduce(witness)));
  for (const std::string& line : verdict.engine_output)
    text += fmt::format("    the engine also printed: {}\n", line);
  return text;
}

std::string with_engine(const std::string& position, const std::string& engine) {
  return engine.empty() ? position : fmt::format("{} [{}]", position, engine);
}

std::string input_line(const std::string& position, const std::optional<KnownScore>& score) {
  if (!score) return position;
  // After a list with commas, only a sign tells a score from one more move for sure.
  const bool needs_sign = position.find(',') != std::string::npos && score->value >= 0;
  return fmt::format("{} {}{}", position, needs_sign ? "+" : "", score->value);
}

}  // namespace fourfold::core
