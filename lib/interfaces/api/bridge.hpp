#pragma once

// Between the public types of `v1` and those of `core`, which do the work.

#include <functional>
#include <mutex>

#include "books/book/book.hpp"
#include "fourfold/error.hpp"
#include "fourfold/solver.hpp"
#include "solving/answer.hpp"

namespace fourfold::v1 {

// Where both have a name, it means the public type, and the other is written `core::`.
using namespace core;

struct Book::Data {
  std::unique_ptr<core::Book> book;
};

struct Access {
  static core::Position inner(const Position& position);
  static Position outer(const core::Position& position);
  static const core::Book& inner(const Book& book) { return *book.data_->book; }
};

/// Throws InputError for a size that is not supported.
Board board_of(Size size);
inline Size size_of(Board board) { return {board.width(), board.height(), board.line_length()}; }
/// The inner position; throws InputError unless it is of that board.
core::Position inner_on(Board board, const Position& position);

/// With the defaults filled in, and without a book.
core::SolverOptions inner_options(const SolverOptions& options);
/// Throws InputError for a limit that is none.
Question question_within(const Limits& limits);

/// Calls `work`, and turns its errors into the public ones.
template <class Work>
auto with_public_errors(const Work& work) {
  try {
    return work();
  } catch (const core::InputError& error) {
    throw InputError(error.what());
  } catch (const core::FileError& error) {
    throw FileError(error.what());
  } catch (const core::MemoryError& error) {
    throw MemoryError(error.what());
  }
}

/// Does work that may be long, in a GuestScope, and reports to the observer now and then.
void run_observed(const Observer& observer, const std::function<void(const core::Observer&)>& work);

/// The paths of the books that came with the library.
std::vector<std::string> installed_books(Board board);

struct Solver::Data {
  /// These wait for other threads' calls, and throw the public errors.
  Answer ask(const Position& position, const Question& question, const Observer& observer);
  void run(const Observer& observer, const std::function<void(const core::Observer&)>& work) {
    const std::lock_guard lock(mutex);
    run_observed(observer, work);
  }
  void run_jobs(std::size_t count, const Observer& observer,
                const std::function<void(std::size_t job, const ThreadContext&)>& work) {
    run(observer, [&](const core::Observer& report) {
      for_each_job(*solver, "solving", count, report, work);
    });
  }

  std::shared_ptr<const Oracle> book;
  core::SolverOptions settings;
  std::unique_ptr<core::Solver> solver;
  std::mutex mutex;
};

}  // namespace fourfold::v1
