#include "server/replies.hpp"

#include "base/format.hpp"
#include "base/version.hpp"
#include "notation/boards.hpp"
#include "notation/outcome.hpp"
#include "server/http/listener.hpp"
#include "server/position_list.hpp"
#include "streams/quoting.hpp"

namespace fourfold::core {
namespace {

constexpr int kPonsFullColumn = 100;

template <class Items, class Write>
std::string json_list(const Items& items, const Write& write) {
  std::string json = "[";
  for (const auto& item : items) (json += json.size() > 1 ? "," : "") += write(item);
  return json + ']';
}

template <class Item, class Write>
std::string or_null(const std::optional<Item>& item, const Write& write) {
  return item ? write(*item) : "null";
}

std::string column_json(int column) { return std::to_string(column + 1); }
std::string columns_json(const Moves& moves) { return json_list(moves, column_json); }

/// Members of an object, for the side that is to move in the position.
std::string score_members(const Position& position, Bounds bounds) {
  return fmt::format(
      R"("lower":{},"upper":{},"outcome":{},"plies_left":{})", bounds.lower, bounds.upper,
      bounds.weak().is_exact() ? json_string(outcome_name(bounds.lower)) : "null",
      bounds.is_exact() ? std::to_string(plies_left(position, bounds.lower)) : "null");
}

std::string_view source_name(Finding::Origin origin) {
  switch (origin) {
    case Finding::Origin::kRules: return "rules";
    case Finding::Origin::kBook: return "book";
    case Finding::Origin::kSearch: return "search";
    case Finding::Origin::kLimit: return "limit";
    default: return "pending";
  }
}

std::string reviewed_move_json(const ReviewedMove& move) {
  return fmt::format(
      R"({{"column":{},"before":{{{}}},"after":{{{}}},"best":{},"mistake":{},"blunder":{}}})",
      column_json(move.column), score_members(move.position, move.before.value.bounds),
      score_members(move.position, move.after.bounds), or_null(move.before.best, column_json),
      or_null(move.mistake, [](Mistake mistake) { return json_string(name_of(mistake)); }),
      move.mistake && is_blunder(*move.mistake));
}

}  // namespace

std::string pons_json(std::string_view text, const Answer& answer) {
  return fmt::format(R"({{"pos":{},"score":{}}})", json_string(text),
                     json_list(answer.moves, [](const std::optional<Value>& move) {
                       return std::to_string(move ? move->bounds.lower : kPonsFullColumn);
                     }));
}

std::string position_json(const GivenPosition& given) {
  const Position& position = given.record.position;
  const char* winner = !position.is_lost() ? "null" : position.first_player_moves() ? "2" : "1";
  return fmt::format(R"({{"board":"{}","cells":"{}","winner":{},"moves":{},"note":{}}})",
                     position.board().name(), format_flat(position), winner,
                     or_null(given.moves, columns_json), json_string(given.account));
}

std::string analysis_json(const Position& position, const Analysis& analysis) {
  const auto finding_json = [&](const Finding& finding) {
    return fmt::format(R"({{{},"source":"{}"}})", score_members(position, finding.bounds),
                       source_name(finding.origin));
  };
  return fmt::format(
      R"({{"done":{},"seconds":{:.3f},"score":{},"moves":{},"pv":{}}})", analysis.is_done,
      analysis.seconds, finding_json(analysis.score),
      json_list(analysis.moves, [&](const auto& move) { return or_null(move, finding_json); }),
      or_null(analysis.line, columns_json));
}

std::string choice_json(const Choice& choice) {
  return fmt::format(R"({{"column":{},"basis":"{}"}})", column_json(choice.column),
                     name_of(choice.basis));
}

std::string review_json(BoardSize board, const Review& review) {
  return fmt::format(R"({{"start":{{{}}},"moves":{}}})",
                     score_members(Position(board), review.start.bounds),
                     json_list(review.moves, reviewed_move_json));
}

std::string info_json(const Service& service) {
  const SolverOptions& home = service.solvers.home().options();
  return fmt::format(
      R"({{"version":"{}","board":"{}","book_ply":{},"top_level":{},"layouts":{},)"
      R"("limits":{{"seconds":{},"body_bytes":{},"positions":{},"searches":{}}}}})",
      version(), home.board.name(),
      home.book != nullptr ? std::to_string(home.book->deepest_ply()) : "null", kPerfectLevel,
      json_list(named_layouts(), [](const NamedLayout& named) { return json_string(named.name); }),
      service.seconds, kLargestBody, kLongestList, service.scheduler.most_long_searches());
}

}  // namespace fourfold::core
