#include "books/book/book_set.hpp"
#include "interfaces/api/bridge.hpp"
#include "interfaces/api/position_list.hpp"

namespace fourfold::v1 {
namespace {

/// Many positions take hardly longer than setting up a batch, so this much is tried first without.
constexpr std::uint64_t kQuickNodes = 1000;

std::shared_ptr<const Oracle> book_for(const SolverOptions& options) {
  if (options.book) return {std::make_shared<Book>(*options.book), &Access::inner(*options.book)};
  const Board board = board_of(options.size);
  const auto paths = options.use_shipped_book ? installed_books(board) : std::vector<std::string>();
  if (paths.empty()) return nullptr;
  return with_public_errors(
      [&] { return std::make_shared<BookSet>(paths, board, kDefaultBookCache); });
}

}  // namespace

Answer Solver::Data::ask(const Position& position, const Question& question,
                         const Observer& observer) {
  const core::Position inner = inner_on(settings.board, position);
  Answer result;
  // A player would make do with the few nodes, and a limit must hold for the whole answer.
  if (!question.player && !question.has_budget()) {
    Question quickly = question;
    quickly.nodes = kQuickNodes;
    const std::lock_guard lock(mutex);
    result = with_public_errors([&] { return answer(*solver, inner, quickly); });
    if (!result.limit_expired) return result;
  }
  const std::uint64_t nodes_before = result.nodes;
  run_jobs(1, observer, [&](std::size_t /*job*/, const ThreadContext& context) {
    result = answer(*solver, inner, question, context);
  });
  result.nodes += nodes_before;
  return result;
}

Solver::Solver(const SolverOptions& options)
    : data_(new Data{book_for(options), inner_options(options)}) {
  data_->settings.book = data_->book.get();
  clear();
}
Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

Size Solver::size() const { return size_of(data_->settings.board); }

int Solver::solve(const Position& position, const Query& query) {
  return data_->ask(position, {{query.weak}}, query.observer).value.bounds.lower;
}

std::vector<int> Solver::solve_many(std::span<const Position> positions, const Query& query) {
  require_size(positions, size());
  std::vector<int> scores(positions.size());
  data_->run_jobs(
      scores.size(), query.observer, [&](std::size_t job, const ThreadContext& context) {
        scores[job] = data_->solver->score(Access::inner(positions[job]), {query.weak}, context);
      });
  return scores;
}

std::vector<std::optional<int>> Solver::analyze(const Position& position, const Query& query) {
  const Answer result =
      data_->ask(position, {.query = {query.weak}, .wants_moves = true}, query.observer);
  std::vector<std::optional<int>> scores(result.moves.size());
  for (std::size_t column = 0; column < scores.size(); ++column) {
    if (result.moves[column]) scores[column] = result.moves[column]->bounds.lower;
  }
  return scores;
}

std::optional<int> Solver::best_move(const Position& position, const Query& query) {
  return data_->ask(position, {.query = {query.weak}, .wants_best = true}, query.observer).best;
}

int Solver::plies_left(const Position& position, const Observer& observer) {
  return core::plies_left(Access::inner(position), solve(position, {.observer = observer}));
}

std::vector<int> Solver::best_line(const Position& position, const Observer& observer) {
  return data_->ask(position, {.wants_line = true}, observer).line.value_or(Moves());
}

int Solver::score_move(const Position& position, int column, const Query& query) {
  return -solve(position.after(column), query);
}

std::vector<std::int8_t> Solver::analyze_many(std::span<const Position> positions,
                                              const Query& query) {
  static_assert(kNoMoveScore == kNoMoveInArray);
  require_size(positions, size());
  const std::size_t width = size().width;
  const Question question{.query = {query.weak}, .wants_moves = true};
  std::vector<std::int8_t> scores(positions.size() * width);
  data_->run_jobs(positions.size(), query.observer, [&](std::size_t job, const auto& context) {
    std::int8_t* score = &scores[job * width];
    for (const auto& move :
         answer(*data_->solver, Access::inner(positions[job]), question, context).moves)
      *score++ = move ? static_cast<std::int8_t>(move->bounds.lower) : kNoMoveScore;
  });
  return scores;
}

Proven Solver::search(const Position& position, const SearchRequest& request,
                      const Observer& observer) {
  if (request.max_depth && *request.max_depth < 0) throw InputError("the depth must be 0 or more");
  Question question = question_within(request.limits);
  question.query = {request.weak, request.bisects ? Driver::kNullWindow : Driver::kMtdf,
                    request.first_guess};
  question.max_depth = request.max_depth;
  const Stopwatch watch;
  const Answer result = data_->ask(position, question, observer);
  const auto [lower, upper] = result.value.bounds;
  return {lower, upper, result.value.estimate, result.nodes, watch.seconds()};
}

std::uint64_t Solver::nodes() const {
  const std::lock_guard lock(data_->mutex);
  return data_->solver->stats().nodes;
}

void Solver::clear() {
  const std::lock_guard lock(data_->mutex);
  data_->solver =
      with_public_errors([&] { return std::make_unique<core::Solver>(data_->settings); });
}

}  // namespace fourfold::v1
