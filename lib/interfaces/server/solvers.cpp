#include "interfaces/server/solvers.hpp"

#include "books/book/book_set.hpp"
#include "interfaces/server/http/route.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kOtherBoards = 2;

struct SolverWithBook {
  std::unique_ptr<Oracle> book;
  std::optional<Solver> solver;
};

}  // namespace

Solvers::Solvers(SolversOptions options, int places)
    : options_(std::move(options)),
      places_(places),
      home_(make(options_.board, options_.memory / 2)) {}

std::shared_ptr<Solver> Solvers::of(Board board) {
  if (board == options_.board) return home_;
  const std::lock_guard lock(mutex_);
  const auto known = std::find_if(others_.begin(), others_.end(), [&](const auto& solver) {
    return solver->options().board == board;
  });
  if (known != others_.end()) {
    others_.splice(others_.end(), others_, known);
    return others_.back();
  }
  if (others_.size() == kOtherBoards) {
    const auto idle = std::find_if(others_.begin(), others_.end(),
                                   [](const auto& solver) { return solver.use_count() == 1; });
    if (idle == others_.end())
      throw HttpError(kHttpUnavailable, "the server is busy with two other board sizes");
    others_.erase(idle);
  }
  return others_.emplace_back(make(board, options_.memory / 2 / kOtherBoards));
}

std::shared_ptr<Solver> Solvers::make(Board board, std::size_t memory) const {
  const auto made = std::make_shared<SolverWithBook>();
  const std::size_t cache_bytes = memory / 4;
  if (board == options_.board && !options_.books.empty()) {
    made->book = std::make_unique<BookSet>(options_.books, board, cache_bytes, true);
  } else if (const auto paths = shipped_books(board);
             !paths.empty() && options_.uses_shipped_books) {
    made->book = std::make_unique<BookSet>(paths, board, cache_bytes);
  }
  return {made,
          &made->solver.emplace(SolverOptions{.board = board,
                                              .threads = places_,
                                              .memory = made->book ? memory - cache_bytes : memory,
                                              .book = made->book.get()})};
}

}  // namespace fourfold::core
