#include "fourfold/solver.hpp"

#include <mutex>

#include "api/bridge.hpp"
#include "solving/answer.hpp"

namespace fourfold::v1 {
namespace {

/// Most positions are solved sooner than a thread is started, so this much is tried first without.
constexpr std::uint64_t kQuickNodes = 10'000;

std::optional<Book> book_for(const SolverOptions& options) {
  return options.book || !options.use_shipped_book ? options.book : Book::shipped(options.size);
}

fourfold::SolverOptions inner_options(const SolverOptions& options,
                                      const std::optional<Book>& book) {
  const auto [threads, memory] = threads_and_memory(options.threads, options.memory);
  return {.board = board_of(options.size),
          .threads = threads,
          .memory = memory,
          .book = book ? &Access::inner(*book) : nullptr};
}

}  // namespace

struct Solver::Data {
  explicit Data(const SolverOptions& options)
      : book(book_for(options)), solver(inner_options(options, book)) {}

  Answer ask(const Position& position, const Query& query, Question question) {
    const fourfold::Position inner = inner_on(solver.options().board, position);
    question.query.weak = query.weak;
    Question quickly = question;
    quickly.nodes = kQuickNodes;
    const std::lock_guard lock(mutex);
    Answer result = with_public_errors([&] { return answer(solver, inner, quickly); });
    if (!result.limit_expired) return result;
    run_observed(query.observer, [&](const fourfold::Observer& report) {
      for_each_job(solver, "solving", 1, report,
                   [&](std::size_t /*job*/, const ThreadContext& context) {
                     result = answer(solver, inner, question, context);
                   });
    });
    return result;
  }

  std::optional<Book> book;
  fourfold::Solver solver;
  std::mutex mutex;
};

Solver::Solver(const SolverOptions& options)
    : data_(with_public_errors([&] { return std::make_unique<Data>(options); })) {}
Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

Size Solver::size() const {
  const Board board = data_->solver.options().board;
  return {board.width(), board.height()};
}

int Solver::solve(const Position& position, const Query& query) {
  return data_->ask(position, query, {}).value.bounds.lower;
}

std::vector<int> Solver::solve_many(std::span<const Position> positions, const Query& query) {
  fourfold::Solver& solver = data_->solver;
  std::vector<int> scores(positions.size());
  const std::lock_guard lock(data_->mutex);
  run_observed(query.observer, [&](const fourfold::Observer& report) {
    for_each_job(solver, "solving", positions.size(), report,
                 [&](std::size_t job, const ThreadContext& context) {
                   scores[job] = solver.score(inner_on(solver.options().board, positions[job]),
                                              {.weak = query.weak}, context);
                 });
  });
  return scores;
}

std::vector<std::optional<int>> Solver::analyze(const Position& position, const Query& query) {
  const Answer result = data_->ask(position, query, {.wants_moves = true});
  std::vector<std::optional<int>> scores(result.moves.size());
  for (std::size_t column = 0; column < scores.size(); ++column) {
    if (result.moves[column]) scores[column] = result.moves[column]->bounds.lower;
  }
  return scores;
}

std::optional<int> Solver::best_move(const Position& position, const Query& query) {
  return data_->ask(position, query, {.wants_best = true}).best;
}

int Solver::plies_left(const Position& position, const Observer& observer) {
  return fourfold::plies_left(Access::inner(position), solve(position, {.observer = observer}));
}

}  // namespace fourfold::v1
