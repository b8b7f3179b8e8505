#include "amazons/view/analysis_text.hpp"

#include "amazons/notation/move_text.hpp"
#include "files/formats/json.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {

std::string analysis_as_text(const std::string& source, const PositionEntry& entry,
                             const Analysis& analysis) {
  if (!entry.error.empty()) return fmt::format("# {}:{}: {}\n", source, entry.line, entry.error);
  const Size size = entry.state.size();
  const bool is_over = analysis.line.empty();
  return fmt::format("{}:{}: {} best {} evaluation {}{:+.2f} depth {} nodes {} line {}\n", source,
                     entry.line, to_lower(name_of(entry.state.mover())),
                     is_over ? "-" : format_move(analysis.line[0], size),
                     analysis.is_exact ? "" : "~", analysis.value, analysis.depth, analysis.nodes,
                     is_over ? "-" : format_moves(analysis.line, size));
}

std::string analysis_as_json(const std::string& source, const PositionEntry& entry,
                             const Analysis& analysis) {
  const Cell place = cell("source", fmt::format("{}:{}", source, entry.line));
  if (!entry.error.empty()) return to_json(object_of({place, cell("error", entry.error)})) + '\n';
  const Cell line = core::list_of(analysis.line,
                                  [&](Move move) { return format_move(move, entry.state.size()); });
  return to_json(object_of({place, cell("mover", to_lower(name_of(entry.state.mover()))),
                            cell("best", line.items.empty() ? Cell() : line.items[0]),
                            cell("evaluation", rounded(analysis.value, 2)),
                            cell("exact", analysis.is_exact), cell("line", line),
                            cell("depth", analysis.depth), cell("nodes", analysis.nodes)})) +
         '\n';
}

}  // namespace fourfold::core::amazons
