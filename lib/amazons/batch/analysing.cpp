#include "amazons/batch/position_stream.hpp"
#include "amazons/notation/move_text.hpp"
#include "files/formats/json.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

std::string analysis_as_text(const PositionEntry& entry, const Analysis& analysis) {
  if (!entry.error.empty()) return fmt::format("# {}: {}", entry.source, entry.error);
  const std::string line =
      analysis.line.empty() ? "-" : format_moves(analysis.line, entry.state.size());
  return fmt::format("{}: {} best {} evaluation {}{:+.2f} depth {} nodes {} line {}", entry.source,
                     to_lower(name_of(entry.state.mover())), split(line, " ")[0],
                     analysis.is_exact ? "" : "~", analysis.value, analysis.depth, analysis.nodes,
                     line);
}

std::string analysis_as_json(const PositionEntry& entry, const Analysis& analysis) {
  const Cell source = cell("source", entry.source);
  if (!entry.error.empty()) return to_json(object_of({source, cell("error", entry.error)}));
  const Cell line = core::list_of(analysis.line,
                                  [&](Move move) { return format_move(move, entry.state.size()); });
  return to_json(object_of({source, cell("mover", to_lower(name_of(entry.state.mover()))),
                            cell("best", line.items.empty() ? Cell() : line.items[0]),
                            cell("evaluation", rounded(analysis.value, 2)),
                            cell("exact", analysis.is_exact), cell("line", line),
                            cell("depth", analysis.depth), cell("nodes", analysis.nodes)}));
}

}  // namespace

void analyse_positions(const PositionBatch& batch) {
  Output output({.job = {.inputs = batch.paths}});
  PositionStream stream(batch);
  RowRunner runner = batch.runner;
  // With fewer positions than threads, each gets several.
  runner.batch.threads = std::max(stream.count_up_to(batch.setup.threads), 1);
  SearchSetup share = batch.setup;
  share.threads /= runner.batch.threads;
  share.memory /= runner.batch.threads;
  std::deque<Engine> engines;
  while (std::ssize(engines) < runner.batch.threads) engines.emplace_back(share);

  runner.header = [](auto /*slot*/) { return ""; };
  runner.batch.tick = [&] { batch.show({"analysing", stream.rows_written()}, ""); };
  const auto spell = batch.format == OutputFormat::kJsonLines ? analysis_as_json : analysis_as_text;
  stream.run(runner, output, [&](const PositionStream::Task& task, std::string& text) {
    Analysis analysis;
    if (task.entry.error.empty())
      analysis = engines[task.thread].analyse(task.entry.state, task.limits);
    text += spell(task.entry, analysis) + '\n';
  });
}

}  // namespace fourfold::core::amazons
