#include <algorithm>
#include <array>
#include <cstdio>

#include "fourfold/book.hpp"
#include "fourfold/error.hpp"
#include "fourfold/fourfold.h"
#include "fourfold/solver.hpp"
#include "interfaces/api/position_list.hpp"
#include "plumbing/base/version.hpp"

namespace api = fourfold::v1;

struct fourfold_solver {
  api::Solver solver;
  api::Observer observer;
};

struct fourfold_book {
  api::Book book;
};

namespace {

// C has no other way to carry a message. Its size is fixed, so that setting it cannot fail.
thread_local std::array<char, 512> last_error{};

fourfold_status failure(fourfold_status status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

template <class Work>
fourfold_status guarded(bool has_arguments, const Work& work) noexcept {
  if (!has_arguments) return failure(FOURFOLD_INPUT_ERROR, "an argument is NULL");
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

api::Position parsed(const fourfold_solver& solver, const char* text) {
  if (text == nullptr) throw api::InputError("a position is NULL");
  return api::Position::parse(text, solver.solver.size());
}

api::Limits limits_of(const fourfold_limits* given) {
  api::Limits limits;
  if (given != nullptr && given->seconds != 0) limits.seconds = given->seconds;
  if (given != nullptr && given->nodes != 0) limits.nodes = given->nodes;
  return limits;
}

/// For the calls about one position.
template <class Work>
fourfold_status with_position(fourfold_solver* solver, const char* text, int weak,
                              const int* result, const Work& work) {
  return guarded(solver != nullptr && result != nullptr, [&] {
    work(solver->solver, parsed(*solver, text), api::Query{weak != 0, solver->observer});
  });
}

fourfold_status choose_move(fourfold_solver* solver, const char* text,
                            const api::Strength& strength, int* column, int* is_proven) {
  return guarded(solver != nullptr && column != nullptr, [&] {
    const auto move = solver->solver.choose_move(parsed(*solver, text), strength, solver->observer);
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
  return guarded(solver != nullptr, [&] {
    api::SolverOptions options{{width, height, connect}, threads, memory, {}, book == nullptr};
    if (book != nullptr && *book != '\0') options.book.emplace(book);
    *solver = new fourfold_solver{api::Solver(options)};
  });
}

void fourfold_solver_free(fourfold_solver* solver) { delete solver; }

void fourfold_set_observer(fourfold_solver* solver, fourfold_observer observer, void* context) {
  guarded(solver != nullptr, [&] {
    solver->observer = [observer, context](const api::Progress& progress) {
      return observer == nullptr || observer(context, progress.done, progress.total) != 0;
    };
  });
}

fourfold_status fourfold_solve(fourfold_solver* solver, const char* position, int weak,
                               int* score) {
  return with_position(
      solver, position, weak, score,
      [&](auto& inner, const auto& at, const auto& query) { *score = inner.solve(at, query); });
}

fourfold_status fourfold_solve_many(fourfold_solver* solver, const char* const* positions,
                                    size_t count, int weak, int* scores) {
  return guarded(solver != nullptr && (count == 0 || (positions != nullptr && scores != nullptr)),
                 [&] {
                   const std::vector<api::Position> all = api::positions_from(
                       count, [&](std::size_t index) { return parsed(*solver, positions[index]); });
                   const std::vector<int> found =
                       solver->solver.solve_many(all, {weak != 0, solver->observer});
                   std::copy(found.begin(), found.end(), scores);
                 });
}

fourfold_status fourfold_analyze(fourfold_solver* solver, const char* position, int weak,
                                 int* scores) {
  return with_position(solver, position, weak, scores,
                       [&](auto& inner, const auto& at, const auto& query) {
                         for (const auto& score : inner.analyze(at, query))
                           *scores++ = score.value_or(FOURFOLD_NO_SCORE);
                       });
}

fourfold_status fourfold_best_move(fourfold_solver* solver, const char* position, int weak,
                                   int* column) {
  return with_position(solver, position, weak, column,
                       [&](auto& inner, const auto& at, const auto& query) {
                         *column = inner.best_move(at, query).value_or(-1);
                       });
}

fourfold_status fourfold_plies_left(fourfold_solver* solver, const char* position, int* plies) {
  return with_position(solver, position, 0, plies,
                       [&](auto& inner, const auto& at, const auto& query) {
                         *plies = inner.plies_left(at, query.observer);
                       });
}

fourfold_status fourfold_search(fourfold_solver* solver, const char* position, int weak,
                                const fourfold_limits* limits, int* lower, int* upper) {
  return guarded(solver != nullptr && lower != nullptr && upper != nullptr, [&] {
    api::SearchRequest request{weak != 0, limits_of(limits)};
    if (limits != nullptr && limits->depth != 0) request.max_depth = limits->depth;
    const auto found = solver->solver.search(parsed(*solver, position), request, solver->observer);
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
  return guarded(path != nullptr && book != nullptr,
                 [&] { *book = new fourfold_book{api::Book(path)}; });
}

fourfold_status fourfold_book_open_shipped(int width, int height, fourfold_book** book) {
  return guarded(book != nullptr, [&] {
    const auto shipped = api::Book::shipped({width, height});
    if (!shipped) throw api::FileError("no book is installed for that size");
    *book = new fourfold_book{*shipped};
  });
}

void fourfold_book_free(fourfold_book* book) { delete book; }

fourfold_status fourfold_book_info(const fourfold_book* book, int* width, int* height, int* ply,
                                   int* weak) {
  return guarded(book != nullptr, [&] {
    if (width != nullptr) *width = book->book.size().width;
    if (height != nullptr) *height = book->book.size().height;
    if (ply != nullptr) *ply = book->book.ply();
    if (weak != nullptr) *weak = book->book.is_weak() ? 1 : 0;
  });
}

fourfold_status fourfold_book_connect(const fourfold_book* book, int* connect) {
  return guarded(book != nullptr && connect != nullptr,
                 [&] { *connect = book->book.size().connect; });
}

fourfold_status fourfold_book_score(const fourfold_book* book, const char* position, int* score) {
  return guarded(book != nullptr && position != nullptr && score != nullptr, [&] {
    *score = book->book.score(api::Position::parse(position, book->book.size()))
                 .value_or(FOURFOLD_NO_SCORE);
  });
}
