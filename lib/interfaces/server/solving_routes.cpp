#include "files/records/record_reader.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/moves.hpp"
#include "interfaces/server/position_list.hpp"
#include "interfaces/server/replies.hpp"
#include "interfaces/server/request_body.hpp"
#include "interfaces/server/service.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"

namespace fourfold::core {
namespace {

const Remedies& list_remedies() {
  static const Remedies remedies = [] {
    Remedies all;
    all.add({{kOtherBoardSize, "; the parameter board sets the size"},
             {kColumnsFromZero, "; the parameter zero_based changes that"},
             {kOtherLayout, "; the parameter layout settles it"}});
    return all;
  }();
  return remedies;
}

/// One request to a route that solves.
class Call {
 public:
  Call(Service& service, const HttpRequest& request)
      : service_(service), request_(request), parameters_(request.query) {}

  /// Other parameters are passed over here, since clients add some to get past caches.
  HttpReply pons() {
    const Position position = given_position().position;
    Answer result;
    search([&](Solver& solver, const ThreadContext& context) {
      result = answer(solver, position, {.seconds = seconds(), .wants_moves = true}, context);
    });
    // The protocol has no way to give bounds.
    if (result.limit_expired) {
      throw HttpError(kHttpUnavailable,
                      fmt::format("the scores were not found within {} seconds", seconds()));
    }
    return {pons_json(parameters_.text("pos"), result)};
  }

  HttpReply solve() {
    ListJob job{.positions = positions_in_body(request_.body, parameters_),
                .seconds = service_.seconds};
    parameters_.allow_only({"positions", "board", "zero_based", "layout", "fields", "weak",
                            "time_limit", "node_limit", "max_depth"});
    job.reading = reading();
    job.reading.remedies = &list_remedies();
    job.question = question();
    // Any search may meet the server's own limit, so the bounds are always of use.
    job.fields =
        parameters_.value("fields", parse_fields)
            .value_or(std::vector{Field::kPosition, Field::kScore, Field::kLower, Field::kUpper});
    if (job.question.max_depth && parameters_.text("fields").empty())
      job.fields.push_back(Field::kEstimate);
    ask_for(job.fields, job.question);
    HttpReply reply;
    search([&](Solver& solver, const ThreadContext& context) {
      reply.body = solve_position_list(solver, job, context);
    });
    return reply;
  }

  HttpReply position() {
    parameters_.allow_only({"pos", "board", "zero_based", "layout"});
    std::string account;
    const Record record = given_position(&account);
    return {position_json(record, account)};
  }

  HttpReply analysis() {
    parameters_.allow_only({"pos", "board", "zero_based", "layout", "time_limit"});
    const auto stream = [call = *this, position = given_position().position,
                         limit = seconds()](const SendLine& send_line) {
      call.search([&](Solver& solver, const ThreadContext& context) {
        analyse_in_steps(solver, position, limit, context,
                         [&](const Analysis& known) { send_line(analysis_json(position, known)); });
      });
    };
    return {.type = "application/x-ndjson", .stream = stream};
  }

  HttpReply move() {
    parameters_.allow_only({"pos", "board", "zero_based", "layout", "level", "seed", "time_limit"});
    const Position position = given_position().position;
    Player player{.seconds = seconds()};
    player.level = whole_number("level", kPerfectLevel).value_or(player.level);
    player.seed = count("seed").value_or(player.seed);
    Choice choice;
    search([&](Solver& solver, const ThreadContext& context) {
      choice = choose_move(solver, position, player, context);
    });
    return {choice_json(choice)};
  }

  HttpReply review() {
    parameters_.allow_only({"pos", "board", "zero_based", "time_limit", "node_limit"});
    const Record game = given_position();
    const auto moves = game.is_move_list ? game.moves() : std::nullopt;
    if (!moves) throw InputError("a review needs the moves of a game, and this is a board");
    Question each = question();
    each.seconds =
        std::min(each.seconds, service_.seconds / static_cast<double>(moves->size() + 1));
    Review result;
    search([&](Solver& solver, const ThreadContext& context) {
      result = review_game(solver, *moves, each, context);
    });
    return {review_json(board(), result)};
  }

  HttpReply info() { return {info_json(service_)}; }

 private:
  template <class Work>
  void search(const Work& work) const {
    const auto solver = service_.solvers.of(board());
    service_.scheduler.run(solver, request_.require_client,
                           [&](const ThreadContext& context) { work(*solver, context); });
  }

  [[nodiscard]] Board board() const {
    return parameters_.value("board", Board::parse)
        .value_or(service_.solvers.home().options().board);
  }

  [[nodiscard]] double seconds() const {
    return std::min(parameters_.value("time_limit", parse_seconds).value_or(service_.seconds),
                    service_.seconds);
  }

  [[nodiscard]] std::optional<int> whole_number(const std::string& name, int most) const {
    return parameters_.value(name, [&](const auto& text) { return parse_int(text, 0, most); });
  }

  [[nodiscard]] std::optional<std::uint64_t> count(const std::string& name) const {
    return parameters_.value(name, [](const auto& text) { return parse_count(text); });
  }

  [[nodiscard]] Question question() const {
    return {.query = {.weak = parameters_.flag("weak")},
            .max_depth = whole_number("max_depth", 1000),
            .seconds = seconds(),
            .nodes = count("node_limit").value_or(Question().nodes)};
  }

  [[nodiscard]] ReadOptions reading() const {
    // A pasted line may end with its score.
    ReadOptions options{.dialect = {board(), parameters_.flag("zero_based")},
                        .needs_scores = false,
                        .line_scores_are_given = true};
    if (const auto layout =
            parameters_.value("layout", [](auto& name) { return layout_named(name).layout; }))
      options.set_cells(*layout);
    return options;
  }

  Record given_position(std::string* account = nullptr) const {
    Record record = read_position(parameters_.text("pos"), reading(), account);
    if (!record.error.empty()) throw InputError(record.error);
    return record;
  }

  Service& service_;
  const HttpRequest& request_;
  Parameters parameters_;
};

}  // namespace

Routes solving_routes(Service& service) {
  const auto route = [&service](const char* method, HttpReply (Call::*answer)()) {
    return Route{method, [&service, answer](const HttpRequest& request) {
                   return (Call(service, request).*answer)();
                 }};
  };
  return {{"/solve", route("GET", &Call::pons)},
          {"/api/solve", route("POST", &Call::solve)},
          {"/api/position", route("GET", &Call::position)},
          {"/api/analysis", route("GET", &Call::analysis)},
          {"/api/move", route("GET", &Call::move)},
          {"/api/review", route("GET", &Call::review)},
          {"/api/info", route("GET", &Call::info)}};
}

}  // namespace fourfold::core
