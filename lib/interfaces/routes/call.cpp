#include "interfaces/routes/call.hpp"

#include "files/records/record_reader.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// A pasted line may end with its score, but the end of `445 3` could as well be a move.
void refuse_doubtful_end(const std::string& text, ReadOptions options) {
  options.needs_scores = true;
  const int end = read_position(text, options).known.value_or(KnownScore{-1}).value;
  const int column = end - (options.dialect.zero_based ? 0 : 1);
  if (column < 0 || column >= options.dialect.board.width() ||
      !trim(text).ends_with(fmt::format(" {}", end)))
    return;
  throw InputError(fmt::format(
      "the {} at the end may be a move or a score; remove the space or the number", end));
}

}  // namespace

Board board_in(const Parameters& parameters, Board usual) {
  const auto length =
      parameters.value("connect", parse_int, Board::kMinLineLength, Board::kMaxLineLength);
  const Board size = parameters.value("board", Board::parse).value_or(usual);
  return size.with_line_length(length.value_or(usual.line_length()));
}

ReadOptions Call::reading() const {
  ReadOptions options{.dialect = {board(), parameters.flag("zero_based")},
                      .needs_scores = false,
                      .line_scores_are_given = true};
  if (const auto layout =
          parameters.value("layout", [](auto& name) { return layout_named(name).layout; }))
    options.set_cells(*layout);
  return options;
}

GivenPosition Call::given() const {
  const std::string text = parameters.text("pos") == "[]" ? "" : parameters.text("pos");
  const auto to_move = parameters.value("to_move", parse_int, 1, 2);
  ReadOptions options = reading();
  options.symbols_are_given = options.symbols_are_given || to_move;
  // The reader lets the first symbol move, unless that side has more stones.
  CellLayout& cells = options.layout.cells;
  if (to_move == 2 && !cells.first_is_mover) std::swap(cells.symbols[1], cells.symbols[2]);
  std::string note;
  const Record record = read_position(text, options, &note);
  if (!record.error.empty()) throw InputError(record.error);
  if (record.is_move_list) refuse_doubtful_end(text, options);

  GivenPosition given{record.position, record.is_move_list ? record.moves() : std::nullopt,
                      record.second_began, to_move ? "" : note};
  if (to_move) {
    const bool first_moves = record.position.first_player_moves();
    if (!record.is_move_list && record.second_began == first_moves)
      throw InputError("the side that is to move has more stones than the other");
    given.second_began = (to_move == 2) == first_moves;
  }

  const std::string then = parameters.text("then");
  for (const std::string_view word : split(then, ",")) {
    const int column = std::max(parse_number<int>(word).value_or(0), 0) - 1;
    if (std::ranges::count(given.position.legal_moves(), column) == 0)
      throw InputError(quote(word) + " is not a column that can be played then");
    given.position.play(column);
    if (given.moves) given.moves->push_back(column);
  }
  return given;
}

Question Call::question() const {
  const auto seconds = parameters.value("time_limit", parse_seconds);
  return {.query = {.weak = parameters.flag("weak")},
          .max_depth = parameters.value("max_depth", parse_int, 0, 1000),
          .seconds = std::min(seconds.value_or(service.seconds), service.seconds),
          .nodes = parameters.value("node_limit", parse_count, 0).value_or(Question().nodes)};
}

void Call::search(const std::function<void(Solver&, const ThreadContext&)>& work) const {
  const auto solver = service.solvers.of(board());
  service.run(solver, request.require_client,
              [&](const ThreadContext& context) { work(*solver, context); });
}

Answer Call::exact_answer(const Question& asked) const {
  const Position position = given().position;
  Answer result;
  search([&](Solver& solver, const ThreadContext& context) {
    result = answer(solver, position, asked, context);
  });
  if (!result.limit_expired) return result;
  throw HttpError(kHttpUnavailable,
                  fmt::format("the answer was not found within {} seconds", asked.seconds));
}

Route route_to(Service& service, HttpReply (*answer)(const Call&), const char* method) {
  return {method, [&, answer](const HttpRequest& request) { return answer({service, request}); }};
}

}  // namespace fourfold::core
