// server/openapi.json describes these routes. Columns count from 1.

#include "files/formats/json.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/outcome.hpp"
#include "interfaces/routes/analysis.hpp"
#include "interfaces/routes/call.hpp"
#include "plumbing/base/version.hpp"
#include "solving/review.hpp"

namespace fourfold::core {
namespace {

void allow_position_and(const Call& call, const std::string& names) {
  call.parameters.allow_only("pos then board connect zero_based layout to_move " + names);
}

std::string object_json(std::vector<Cell> members) {
  return to_json(object_of(std::move(members)));
}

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

/// The stones of completed lines, as places in the position's flat string.
std::vector<int> winning_cells(const Position& position) {
  const Board board = position.board();
  std::vector<int> places;
  for (int place = 0; place < board.cells(); ++place) {
    const Bits stone = position.waiter() & board.cell(place % board.width(),
                                                      board.height() - 1 - place / board.width());
    if ((board.completing_cells(position.waiter() ^ stone) & stone) != 0) places.push_back(place);
  }
  return places;
}

HttpReply position_reply(const Call& call) {
  allow_position_and(call, "");
  const auto [position, moves, second_began, note] = call.given();
  const int waiter = position.first_player_moves() ? 2 : 1;
  return {object_json({cell("board", position.board().size_name()),
                       cell("connect", position.board().line_length()),
                       cell("cells", format_flat(position)), cell("began", second_began ? 2 : 1),
                       cell("winner", position.is_lost() ? std::optional(waiter) : std::nullopt),
                       cell("winning_cells", list_of(winning_cells(position))),
                       cell("playable", columns_cell(position.legal_moves())),
                       cell("moves", columns_cell(moves)), cell("note", note)})};
}

HttpReply score_reply(const Call& call) {
  allow_position_and(call, "weak time_limit");
  return {object_json({cell("score", call.exact_answer(call.question()).value.bounds.lower)})};
}

std::string analysis_json(const Position& position, const Analysis& analysis) {
  static constexpr std::array kSources{"pending", "rules", "book", "search", "limit"};
  const auto sourced_object = [&](const std::optional<SourcedScore>& score) {
    if (!score) return Cell();
    Cell object = score_object(position, score->bounds);
    object.items.push_back(cell("source", kSources.at(static_cast<std::size_t>(score->source))));
    return object;
  };
  return object_json({cell("done", analysis.is_done), cell("seconds", rounded(analysis.seconds, 3)),
                      cell("score", sourced_object(analysis.score)),
                      cell("moves", list_of(analysis.moves, sourced_object)),
                      cell("best", column_number(analysis.best)),
                      cell("pv", columns_cell(analysis.line))});
}

HttpReply analysis_reply(const Call& call) {
  allow_position_and(call, "time_limit");
  const auto stream = [call, position = call.given().position,
                       seconds = call.question().seconds](const SendLine& send_line) {
    call.search([&](Solver& solver, const ThreadContext& context) {
      analyse_in_steps(solver, position, seconds, context,
                       [&](const Analysis& known) { send_line(analysis_json(position, known)); });
    });
  };
  return {.type = "application/x-ndjson", .stream = stream};
}

HttpReply move_reply(const Call& call) {
  allow_position_and(call, "level seed weak time_limit");
  const Position position = call.given().position;
  Player player{.weak = call.parameters.flag("weak"), .seconds = call.question().seconds};
  player.level = call.parameters.value("level", parse_int, 0, kPerfectLevel).value_or(player.level);
  player.seed = call.parameters.value("seed", parse_count, 0).value_or(player.seed);
  Choice choice;
  call.search([&](Solver& solver, const ThreadContext& context) {
    choice = choose_move(solver, position, player, context);
  });
  return {object_json({cell("column", choice.column + 1), cell("basis", name_of(choice.basis))})};
}

Cell reviewed_move_object(const ReviewedMove& move) {
  const Bounds before = move.before.value.bounds;
  const Bounds after = move.after.bounds;
  const Mistake proven = mistake_between(before.lower, std::min(before.lower, after.upper));
  return object_of(
      {cell("column", move.column + 1), cell("before", score_object(move.position, before)),
       cell("after", score_object(move.position, after)),
       cell("best", column_number(move.before.best)),
       cell("mistake", move.mistake ? std::optional(name_of(*move.mistake)) : std::nullopt),
       cell("mistake_at_least", name_of(proven)), cell("blunder", is_blunder(proven))});
}

HttpReply review_reply(const Call& call) {
  allow_position_and(call, "time_limit node_limit");
  const auto moves = call.given().moves;
  if (!moves) throw InputError("a review needs the moves of a game, and this is a board");
  Question each = call.question();
  each.seconds =
      std::min(each.seconds, call.service.seconds / static_cast<double>(moves->size() + 1));
  Review review;
  call.search([&](Solver& solver, const ThreadContext& context) {
    review = review_game(solver, *moves, each, context);
  });
  return {object_json({cell("start", score_object(Position(call.board()), review.start.bounds)),
                       cell("moves", list_of(review.moves, reviewed_move_object))})};
}

HttpReply info_reply(const Call& call) {
  const SolverOptions& home = call.service.solvers.home();
  return {
      object_json({cell("version", version()), cell("board", home.board.size_name()),
                   cell("connect", home.board.line_length()),
                   cell("book_ply", home.book != nullptr ? std::optional(home.book->deepest_ply())
                                                         : std::nullopt),
                   cell("top_level", kPerfectLevel),
                   cell("layouts", list_of(named_layouts(), std::mem_fn(&NamedLayout::name))),
                   cell("limits", object_of(call.service.limits))})};
}

}  // namespace

Routes game_routes(Service& service) {
  return {{"/api/position", route_to(service, position_reply)},
          {"/api/score", route_to(service, score_reply)},
          {"/api/analysis", route_to(service, analysis_reply)},
          {"/api/move", route_to(service, move_reply)},
          {"/api/review", route_to(service, review_reply)},
          {"/api/info", route_to(service, info_reply)}};
}

}  // namespace fourfold::core
