#pragma once

// Between the public types of `v1` and those of `core`, which do the work.

#include <functional>

#include "books/book/book.hpp"
#include "fourfold/book.hpp"
#include "fourfold/error.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/progress.hpp"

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

/// The two with their defaults filled in.
std::pair<int, std::size_t> threads_and_memory(int threads, std::size_t memory);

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

}  // namespace fourfold::v1
