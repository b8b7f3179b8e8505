#include <dlfcn.h>

#include "books/book/book_set.hpp"
#include "books/book/entries.hpp"
#include "books/bookgen/generate.hpp"
#include "interfaces/api/bridge.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::v1 {
namespace {

/// It is found on loading, since a relative path would not outlast a change of folder.
const std::filesystem::path kLibraryFolder = [] {
  Dl_info library{};
  std::error_code error;
  return dladdr(&kLibraryFolder, &library) != 0
             ? std::filesystem::canonical(library.dli_fname, error).parent_path()
             : std::filesystem::path();
}();

}  // namespace

Book::Book(const std::string& path)
    : data_(std::make_shared<Data>(Data{with_public_errors([&] { return open_book(path); })})) {}

std::vector<std::string> installed_books(Board board) {
  // A Python package is its own prefix; a library is in lib/, or in a folder within that.
  for (const char* prefix : {".", "..", "../.."}) {
    if (kLibraryFolder.empty()) break;
    if (auto paths = books_under(kLibraryFolder / prefix, board); !paths.empty()) return paths;
  }
  return {};
}

std::optional<Book> Book::shipped(Size size) {
  const auto paths = installed_books(board_of(size));
  return paths.empty() ? std::nullopt : std::optional(Book(paths[0]));
}

Size Book::size() const { return size_of(data_->book->board()); }
int Book::ply() const { return data_->book->deepest_ply(); }
bool Book::is_weak() const { return data_->book->info().coverage.weak; }

std::optional<int> Book::score(const Position& position) const {
  const core::Position inner = inner_on(data_->book->board(), position);
  if (inner.is_over()) return std::nullopt;
  return with_public_errors([&] { return stored_score(*data_->book, inner); });
}

BookEntries Book::entries(int stones, const Observer& observer) const {
  BookEntries found;
  run_observed(observer, [&](const core::Observer& report) {
    for_each_entry(
        *data_->book, {usable_cores(), usable_memory() / 2, report},
        [&](const core::Position& position, int score) {
          found.positions.push_back(Access::outer(position));
          found.scores.push_back(static_cast<std::int8_t>(score));
        },
        stones);
  });
  return found;
}

void generate_book(const BookRequest& request, const Observer& observer) {
  const core::Position root = Access::inner(request.root);
  if (request.path.empty()) throw InputError("the book has no path");
  if (root.is_over()) throw InputError("the root's game is over");
  if (request.ply < root.stones() || request.ply > root.board().cells())
    throw InputError(fmt::format("ply must be from {} to {}", root.stones(), root.board().cells()));
  const auto settings = inner_options({request.root.size(), request.threads, request.memory});
  [[maybe_unused]] static const auto once = work_guard().is_foreign_book = looks_like_book;
  run_observed(observer, [&](const core::Observer& report) {
    core::Solver solver(settings);
    generate({.job = {{root, request.ply, request.weak}},
              .output = request.path,
              .resources = {settings.threads, usable_memory() - settings.memory, report}},
             solver);
  });
}

}  // namespace fourfold::v1
