#include <algorithm>
#include <array>
#include <cstdio>

#include "fourfold/fourfold.h"
#include "fourfold/solver.hpp"
#include "interfaces/api/position_list.hpp"
#include "plumbing/base/version.hpp"

namespace api = fourfold::v1;

struct fourfold_solver : api::Solver {
  using Solver::Solver;

  [[nodiscard]] api::Position parse(const char* text) const {
    if (text == nullptr) throw api::InputError("a position is NULL");
    return api::Position::parse(text, size());
  }
  [[nodiscard]] api::Query query(int weak) const { return {weak != 0, observer}; }

  api::Observer observer;
};

struct fourfold_book : api::Book {};

namespace {

// C has no other way to carry a message. Its size is fixed, so that setting it cannot fail.
thread_local std::array<char, 512> last_error{};

fourfold_status failure(fourfold_status status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

/// Does the work unless a needed argument is NULL, and turns its errors into statuses.
template <class Work>
fourfold_status guarded(std::initializer_list<const void*> needed, const Work& work) noexcept {
  if (std::ranges::count(needed, nullptr) > 0)
    return failure(FOURFOLD_INPUT_ERROR, "an argument is NULL");
  try {
    work();
    return FOURFOLD_OK;
  } catch (const api::InputError& error) {
    return failure(FOURFOLD_INPUT_ERROR, error.what());
  } catch (const api::FileError& error) {
    return failure(FOURFOLD_FILE_ERROR, error.what());
  } catch (const api::MemoryError& error) {
    return failure(FOURFOLD_MEMORY_ERROR, error.what());
  } catch (const std::bad_alloc&) {
    return failure(FOURFOLD_MEMORY_ERROR, "out of memory");
  } catch (const api::Cancelled& error) {
    return failure(FOURFOLD_CANCELLED, error.what());
  } catch (const std::exception& error) {
    return failure(FOURFOLD_OTHER_ERROR, error.what());
  } catch (...) {
    return failure(FOURFOLD_OTHER_ERROR, "an unknown error");
  }
}

api::Limits limits_of(const fourfold_limits* given) {
  api::Limits limits;
  if (given != nullptr && given->seconds != 0) limits.seconds = given->seconds;
  if (given != nullptr && given->nodes != 0) limits.nodes = given->nodes;
  return limits;
}

fourfold_status choose_move(fourfold_solver* solver, const char* text,
                            const api::Strength& strength, int* column, int* is_proven) {
  return guarded({solver, column}, [&] {
    const auto move = solver->choose_move(solver->parse(text), strength, solver->observer);
    *column = move.column;
    if (is_proven != nullptr) *is_proven = move.basis == "proven" ? 1 : 0;
  });
}

}  // namespace

const char* fourfold_version() { return fourfold::core::version(); }
const char* fourfold_last_error() { return last_error.data(); }

fourfold_status fourfold_solver_new(int width, int height, int threads, size_t memory,
                                    const char* book, fourfold_solver** solver) {
  return fourfold_solver_new_connect(width, height, api::Size().connect, threads, memory, book,
                                     solver);
}

fourfold_status fourfold_solver_new_connect(int width, int height, int connect, int threads,
                                            size_t memory, const char* book,
                                            fourfold_solver** solver) {
  return guarded({solver}, [&] {
    api::SolverOptions options{{width, height, connect}, threads, memory, {}, book == nullptr};
    if (book != nullptr && *book != '\0') options.book.emplace(book);
    *solver = new fourfold_solver(options);
  });
}

void fourfold_solver_free(fourfold_solver* solver) { delete solver; }

void fourfold_set_observer(fourfold_solver* solver, fourfold_observer observer, void* context) {
  guarded({solver}, [&] {
    solver->observer = [observer, context](const api::Progress& progress) {
      return observer == nullptr || observer(context, progress.done, progress.total) != 0;
    };
  });
}

fourfold_status fourfold_solve(fourfold_solver* solver, const char* position, int weak,
                               int* score) {
  return guarded({solver, score},
                 [&] { *score = solver->solve(solver->parse(position), solver->query(weak)); });
}

fourfold_status fourfold_solve_many(fourfold_solver* solver, const char* const* positions,
                                    size_t count, int weak, int* scores) {
  const auto solve_all = [&] {
    const std::vector<api::Position> all = api::positions_from(
        count, [&](std::size_t index) { return solver->parse(positions[index]); });
    std::ranges::copy(solver->solve_many(all, solver->query(weak)), scores);
  };
  return count == 0 ? guarded({solver}, solve_all)
                    : guarded({solver, positions, scores}, solve_all);
}

fourfold_status fourfold_analyze(fourfold_solver* solver, const char* position, int weak,
                                 int* scores) {
  return guarded({solver, scores}, [&] {
    for (const auto& score : solver->analyze(solver->parse(position), solver->query(weak)))
      *scores++ = score.value_or(FOURFOLD_NO_SCORE);
  });
}

fourfold_status fourfold_best_move(fourfold_solver* solver, const char* position, int weak,
                                   int* column) {
  return guarded({solver, column}, [&] {
    *column = solver->best_move(solver->parse(position), solver->query(weak)).value_or(-1);
  });
}

fourfold_status fourfold_plies_left(fourfold_solver* solver, const char* position, int* plies) {
  return guarded({solver, plies},
                 [&] { *plies = solver->plies_left(solver->parse(position), solver->observer); });
}

fourfold_status fourfold_search(fourfold_solver* solver, const char* position, int weak,
                                const fourfold_limits* limits, int* lower, int* upper) {
  return guarded({solver, lower, upper}, [&] {
    api::SearchRequest request{weak != 0, limits_of(limits)};
    if (limits != nullptr && limits->depth != 0) request.max_depth = limits->depth;
    const auto found = solver->search(solver->parse(position), request, solver->observer);
    *lower = found.lower;
    *upper = found.upper;
  });
}

fourfold_status fourfold_choose_move(fourfold_solver* solver, const char* position, int level,
                                     uint64_t seed, const fourfold_limits* limits, int* column,
                                     int* is_proven) {
  return choose_move(solver, position, {level, seed, limits_of(limits)}, column, is_proven);
}

fourfold_status fourfold_choose_weak_move(fourfold_solver* solver, const char* position, int level,
                                          uint64_t seed, const fourfold_limits* limits, int* column,
                                          int* is_proven) {
  return choose_move(solver, position, {level, seed, limits_of(limits), true}, column, is_proven);
}

fourfold_status fourfold_book_open(const char* path, fourfold_book** book) {
  return guarded({path, book}, [&] { *book = new fourfold_book{api::Book(path)}; });
}

fourfold_status fourfold_book_open_shipped(int width, int height, fourfold_book** book) {
  return guarded({book}, [&] {
    const auto shipped = api::Book::shipped({width, height});
    if (!shipped) throw api::FileError("no book is installed for that size");
    *book = new fourfold_book{*shipped};
  });
}

void fourfold_book_free(fourfold_book* book) { delete book; }

fourfold_status fourfold_book_info(const fourfold_book* book, int* width, int* height, int* ply,
                                   int* weak) {
  return guarded({book}, [&] {
    if (width != nullptr) *width = book->size().width;
    if (height != nullptr) *height = book->size().height;
    if (ply != nullptr) *ply = book->ply();
    if (weak != nullptr) *weak = book->is_weak() ? 1 : 0;
  });
}

fourfold_status fourfold_book_connect(const fourfold_book* book, int* connect) {
  return guarded({book, connect}, [&] { *connect = book->size().connect; });
}

fourfold_status fourfold_book_score(const fourfold_book* book, const char* position, int* score) {
  return guarded({book, position, score}, [&] {
    *score = book->score(api::Position::parse(position, book->size())).value_or(FOURFOLD_NO_SCORE);
  });
}
