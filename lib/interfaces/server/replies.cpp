#include "interfaces/server/replies.hpp"

#include "files/formats/json.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/outcome.hpp"
#include "interfaces/server/http/listener.hpp"
#include "interfaces/server/position_list.hpp"
#include "plumbing/base/version.hpp"

namespace fourfold::core {
namespace {

constexpr int kPonsFullColumn = 100;

std::optional<int> column_number(std::optional<int> column) {
  return column ? std::optional(*column + 1) : std::nullopt;
}
Cell columns_cell(const std::optional<Moves>& moves) {
  return moves ? list_of(*moves, column_number) : Cell();
}

/// For the side that is to move in the position.
Cell score_object(const Position& position, Bounds bounds) {
  return object_of(
      {cell("lower", bounds.lower), cell("upper", bounds.upper),
       cell("outcome",
            bounds.weak().is_exact() ? std::optional(outcome_name(bounds.lower)) : std::nullopt),
       cell("plies_left",
            bounds.is_exact() ? std::optional(plies_left(position, bounds.lower)) : std::nullopt)});
}

std::string object_json(std::vector<Cell> members) {
  return to_json(object_of(std::move(members)));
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

Cell reviewed_move_object(const ReviewedMove& move) {
  return object_of(
      {cell("column", move.column + 1),
       cell("before", score_object(move.position, move.before.value.bounds)),
       cell("after", score_object(move.position, move.after.bounds)),
       cell("best", column_number(move.before.best)),
       cell("mistake", move.mistake ? std::optional(name_of(*move.mistake)) : std::nullopt),
       cell("blunder", move.mistake && is_blunder(*move.mistake))});
}

}  // namespace

std::string pons_json(std::string_view text, const Answer& answer) {
  const auto score = [](const std::optional<Value>& move) {
    return move ? move->bounds.lower : kPonsFullColumn;
  };
  return object_json({cell("pos", text), cell("score", list_of(answer.moves, score))});
}

std::string position_json(const Record& record, const std::string& account) {
  const Position& position = record.position;
  return object_json(
      {cell("board", position.board().name()), cell("cells", format_flat(position)),
       cell("winner", position.is_lost() ? std::optional(position.first_player_moves() ? 2 : 1)
                                         : std::nullopt),
       cell("moves", columns_cell(record.is_move_list ? record.moves() : std::nullopt)),
       cell("note", account)});
}

std::string analysis_json(const Position& position, const Analysis& analysis) {
  const auto finding_object = [&](const std::optional<Finding>& finding) {
    if (!finding) return Cell();
    Cell object = score_object(position, finding->bounds);
    object.items.push_back(cell("source", source_name(finding->origin)));
    return object;
  };
  return object_json({cell("done", analysis.is_done), cell("seconds", rounded(analysis.seconds, 3)),
                      cell("score", finding_object(analysis.score)),
                      cell("moves", list_of(analysis.moves, finding_object)),
                      cell("pv", columns_cell(analysis.line))});
}

std::string choice_json(const Choice& choice) {
  return object_json({cell("column", choice.column + 1), cell("basis", name_of(choice.basis))});
}

std::string review_json(Board board, const Review& review) {
  return object_json({cell("start", score_object(Position(board), review.start.bounds)),
                      cell("moves", list_of(review.moves, reviewed_move_object))});
}

std::string info_json(const Service& service) {
  const SolverOptions& home = service.solvers.home().options();
  return object_json(
      {cell("version", version()), cell("board", home.board.name()),
       cell("book_ply",
            home.book != nullptr ? std::optional(home.book->deepest_ply()) : std::nullopt),
       cell("top_level", kPerfectLevel),
       cell("layouts",
            list_of(named_layouts(), [](const NamedLayout& named) { return named.name; })),
       cell("limits", object_of({cell("seconds", service.seconds), cell("body_bytes", kLargestBody),
                                 cell("positions", kLongestList),
                                 cell("searches", service.scheduler.most_long_searches())}))});
}

}  // namespace fourfold::core
