#include "interfaces/routes/solvers.hpp"

#include "interfaces/routes/route.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kOtherBoards = 2;

struct SolverWithBook {
  std::unique_ptr<Oracle> book;
  std::optional<Solver> solver;
};

}  // namespace

Solvers::Solvers(Board home, std::size_t memory, int threads, OpenBook open_book)
    : memory_(memory),
      threads_(threads),
      open_book_(std::move(open_book)),
      home_(make(home, memory / 2)) {}

std::shared_ptr<Solver> Solvers::of(Board board) {
  if (board == home().board) return home_;
  const std::lock_guard lock(mutex_);
  const auto known =
      std::ranges::find(others_, board, [](auto& solver) { return solver->options().board; });
  if (known != others_.end()) {
    others_.splice(others_.end(), others_, known);
    return others_.back();
  }
  if (others_.size() == kOtherBoards) {
    const auto idle =
        std::ranges::find(others_, 1, [](auto& solver) { return solver.use_count(); });
    if (idle == others_.end())
      throw HttpError(kHttpUnavailable, "the server is busy with two other board sizes");
    others_.erase(idle);
  }
  return others_.emplace_back(make(board, memory_ / 2 / kOtherBoards));
}

std::shared_ptr<Solver> Solvers::make(Board board, std::size_t memory) const {
  const auto made = std::make_shared<SolverWithBook>();
  const std::size_t cache_bytes = memory / 4;
  made->book = open_book_(board, cache_bytes);
  return {made,
          &made->solver.emplace(SolverOptions{.board = board,
                                              .threads = threads_,
                                              .memory = made->book ? memory - cache_bytes : memory,
                                              .book = made->book.get()})};
}

}  // namespace fourfold::core
