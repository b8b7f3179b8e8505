#include "checking/verify/report_entries.hpp"

#include "files/formats/json.hpp"
#include "game/notation/drawing.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// Members that are null or empty text are left out.
std::string json_line(const char* type, std::vector<Cell> row) {
  std::erase_if(row, [](const Cell& one) {
    return one.kind == Cell::Kind::kNull || (one.is_text() && one.text.empty());
  });
  row.insert(row.begin(), cell("type", type));
  return to_json(object_of(std::move(row))) + '\n';
}

std::vector<Cell> with_counts(std::vector<Cell> row, const MoveCounts& counts) {
  row.push_back(cell("moves", counts.moves));
  for (const auto& [name, part] : {std::pair{"best", counts.best_share()},
                                   {"kept", counts.kept_share()},
                                   {"blunders", counts.blunder_share()}}) {
    row.push_back(cell(
        name, object_of({cell("count", part.count), cell("share", rounded(part.share, 6)),
                         cell("low", rounded(part.low, 6)), cell("high", rounded(part.high, 6))})));
  }
  return row;
}

}  // namespace

ReportEntry entry_of(const Verdict& verdict, const std::string& command) {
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
    const std::string to_move(1, player_name(witness->position.first_player_moves()));
    row.insert(row.end(), {cell("witness", witness->text), cell("narrowing", witness->narrowing),
                           cell("to_move", to_move)});
    if (witness->right_column) row.push_back(cell("right_move", *witness->right_column + 1));
    row.push_back(cell("reproduce", command));
  }
  const std::string name = printable(with_engine(verdict.position, verdict.engine));
  const std::string text = fmt::format("{}{}: {}{}\n", verdict.source,
                                       verdict.line > 0 ? fmt::format(":{}", verdict.line) : "",
                                       name.empty() ? "" : name + ": ", verdict.message);
  return {verdict.result == Verdict::Result::kFailed ? text : "", json_line("position", row)};
}

ReportEntry entry_of(const Summary& summary) {
  const auto& [name, passed, failed, remark, skipped, is_independent] = summary;
  return {skipped > 0 ? fmt::format("{}: skipped for {} {}\n", name, skipped, remark)
          : passed + failed == 0
              ? fmt::format("{}: skipped ({})\n", name, remark)
              : fmt::format("{}: {} right, {} wrong ({})\n", name, passed, failed, remark),
          json_line("check", {cell("name", name), cell("passed", passed), cell("failed", failed),
                              cell("skipped", skipped), cell("independent", is_independent),
                              cell("remark", remark)})};
}

ReportEntry entry_of(const Grades& grades, const std::string& engine) {
  std::string json;
  for (const auto& [ply, counts] : grades.by_ply)
    json += json_line("grade", with_counts({cell("engine", engine), cell("ply", ply)}, counts));
  std::vector row = with_counts({cell("engine", engine)}, grades.total);
  row.push_back(
      cell("worst", list_of(grades.worst, [](const GradedMove& move) { return move.text; })));
  return {(engine.empty() ? "" : printable(engine) + ":\n") + grades.describe(false) + '\n',
          json + json_line("grade", row)};
}

ReportEntry entry_of(const CommonTraits& traits, const std::string& engine) {
  return {fmt::format("what the {} {} have in common:\n    {}\n", traits.failures(),
                      printable(with_engine("failures", engine)),
                      fmt::join(traits.describe(), "\n    ")),
          json_line("common", {cell("engine", engine), cell("failures", traits.failures()),
                               cell("traits", list_of(traits.describe()))})};
}

ReportEntry entry_of(const Comparison& comparison) {
  const auto& [newly_failing, fixed, still_failing, timed, seconds, seconds_before] = comparison;
  std::string text;
  for (const std::string& name : newly_failing) text += "newly failing: " + printable(name) + '\n';
  for (const std::string& name : fixed) text += "fixed: " + printable(name) + '\n';
  text += fmt::format("baseline: {} newly failing, {} fixed, {} still failing\n",
                      newly_failing.size(), fixed.size(), still_failing);
  text += timed == 0
              ? "time: no position has a time in both runs\n"
              : fmt::format("time: {:.3f} s, and {:.3f} s in the baseline, for {} positions\n",
                            seconds, seconds_before, timed);
  return {text, json_line("baseline",
                          {cell("newly_failing", list_of(newly_failing)),
                           cell("fixed", list_of(fixed)), cell("still_failing", still_failing),
                           cell("timed", timed), cell("seconds", rounded(seconds, 6)),
                           cell("baseline_seconds", rounded(seconds_before, 6))})};
}

ReportEntry entry_of(const Tally& tally, const std::string& trouble) {
  const bool is_worth_printing =
      trouble.empty() || trouble == kInterrupted || trouble == kStoppedEarly;
  return {
      is_worth_printing ? fmt::format("{} passed, {} failed\n", tally.passed, tally.failed) : "",
      json_line("total", {cell("passed", tally.passed), cell("failed", tally.failed),
                          cell("error", trouble)})};
}

std::string describe(const Verdict& verdict, const std::string& command) {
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
  if (!command.empty()) text += fmt::format("    reproduce: {}\n", printable(command));
  for (const std::string& line : verdict.engine_output)
    text += fmt::format("    the engine also printed: {}\n", line);
  return text;
}

}  // namespace fourfold::core
