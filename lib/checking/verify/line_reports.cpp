#include "checking/verify/reports.hpp"
#include "files/formats/json.hpp"
#include "game/notation/drawing.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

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

  void generalise(const std::string& engine, const CommonTraits& traits) override {
    print_(fmt::format("what the {} {} have in common:\n", traits.failures(),
                       printable(with_engine("failures", engine))));
    for (const std::string& phrase : traits.describe()) print_("    " + phrase + '\n');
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

void add_counts(const MoveCounts& counts, std::vector<Cell>& row) {
  row.push_back(cell("moves", counts.moves));
  for (const auto& [name, part] : {std::pair{"best", counts.best_share()},
                                   {"kept", counts.kept_share()},
                                   {"blunders", counts.blunder_share()}}) {
    row.push_back(cell(
        name, object_of({cell("count", part.count), cell("share", rounded(part.share, 6)),
                         cell("low", rounded(part.low, 6)), cell("high", rounded(part.high, 6))})));
  }
}

class JsonLinesReport final : public Report {
 public:
  JsonLinesReport(Printer print, Reproducer reproduce)
      : print_(std::move(print)), reproduce_(std::move(reproduce)) {}

  void add(const Verdict& verdict) override {
    constexpr std::array kResults{"passed", "failed", "skipped", "refused"};
    std::vector row{cell("result", kResults[static_cast<int>(verdict.result)]),
                    cell("source", verdict.source),
                    verdict.line > 0 ? cell("line", verdict.line) : Cell(),
                    cell("position", verdict.position),
                    cell("engine", verdict.engine),
                    cell("kind", verdict.kind),
                    cell("message", verdict.message),
                    cell("expected", verdict.expected),
                    cell("actual", verdict.actual)};
    if (verdict.graded) row.push_back(cell("move", verdict.graded->column + 1));
    if (verdict.seconds) row.push_back(cell("seconds", rounded(*verdict.seconds, 6)));
    if (!verdict.engine_output.empty())
      row.push_back(cell("engine_output", list_of(verdict.engine_output)));
    if (const auto& witness = verdict.witness) {
      row.insert(row.end(),
                 {cell("witness", witness->text), cell("narrowing", witness->narrowing)});
      row.push_back(
          cell("to_move", std::string(1, player_name(witness->position.first_player_moves()))));
      if (witness->right_column) row.push_back(cell("right_move", *witness->right_column + 1));
      if (witness->is_reproducible) row.push_back(cell("reproduce", reproduce_(*witness)));
    }
    print("position", std::move(row));
  }

  void add(const Summary& summary) override {
    print("check", {cell("name", summary.name), cell("passed", summary.passed),
                    cell("failed", summary.failed), cell("skipped", summary.skipped),
                    cell("independent", summary.is_independent), cell("remark", summary.remark)});
  }

  void grade(const std::string& engine, const Grades& grades) override {
    for (const auto& [ply, counts] : grades.by_ply) {
      std::vector row{cell("engine", engine), cell("ply", ply)};
      add_counts(counts, row);
      print("grade", std::move(row));
    }
    std::vector row{cell("engine", engine)};
    add_counts(grades.total, row);
    row.push_back(
        cell("worst", list_of(grades.worst, [](const GradedMove& move) { return move.text; })));
    print("grade", std::move(row));
  }

  void generalise(const std::string& engine, const CommonTraits& traits) override {
    print("common", {cell("engine", engine), cell("failures", traits.failures()),
                     cell("traits", list_of(traits.describe()))});
  }

  void compare(const Comparison& comparison) override {
    print(
        "baseline",
        {cell("newly_failing", list_of(comparison.newly_failing)),
         cell("fixed", list_of(comparison.fixed)), cell("still_failing", comparison.still_failing),
         cell("timed", comparison.timed), cell("seconds", rounded(comparison.seconds, 6)),
         cell("baseline_seconds", rounded(comparison.seconds_before, 6))});
  }

  void finish(const Tally& tally, const std::string& trouble) override {
    print("total",
          {cell("passed", tally.passed), cell("failed", tally.failed), cell("error", trouble)});
  }

 private:
  /// Members that are null or empty text are left out.
  void print(const char* type, std::vector<Cell> row) {
    std::erase_if(row, [](const Cell& one) {
      return one.kind == Cell::Kind::kNull || (one.is_text() && one.text.empty());
    });
    row.insert(row.begin(), cell("type", type));
    print_(to_json(object_of(std::move(row))) + '\n');
  }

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
  if (!witness.narrowing.empty()) {
    text += fmt::format("    {} is to move{}\n", player_name(witness.position.first_player_moves()),
                        witness.right_column ? fmt::format(", and the right move is column {}",
                                                           *witness.right_column + 1)
                                             : "");
  }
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
