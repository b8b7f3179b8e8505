#include "amazons/view/analysis_text.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "amazons/notation/move_text.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace fourfold::core::amazons {

using nlohmann::ordered_json;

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
  ordered_json row{{"source", fmt::format("{}:{}", source, entry.line)}};
  if (entry.error.empty()) {
    ordered_json line = ordered_json::array();
    for (const Move move : analysis.line) line.push_back(format_move(move, entry.state.size()));
    row["mover"] = to_lower(name_of(entry.state.mover()));
    row["best"] = line.empty() ? ordered_json() : line[0];
    row["evaluation"] = std::round(100.0 * analysis.value) / 100;
    row["exact"] = analysis.is_exact;
    row["line"] = line;
    row["depth"] = analysis.depth;
    row["nodes"] = analysis.nodes;
  } else {
    row["error"] = entry.error;
  }
  return row.dump(-1, ' ', true, ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace fourfold::core::amazons
