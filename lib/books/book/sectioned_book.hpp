#pragma once

#include <atomic>
#include <mutex>

#include "books/book/book.hpp"
#include "plumbing/base/bytes.hpp"

namespace fourfold::core {

/// A book of ours: a header, and then a section for each ply. Opening reads only the header. A
/// `Section` is made from the header, its ply and its bytes when a thread first needs it.
template <class Section>
class SectionedBook : public Book {
 protected:
  SectionedBook(std::unique_ptr<FileContents> file, BookInfo (*read_header)(const FileContents&))
      : Book(naming_damage(file->name(), "book", [&] { return read_header(*file); })),
        file_(std::move(file)),
        plies_(info().sections.size()) {}

  /// What `read` makes of a ply's section, or an empty result if the book has no such ply. Damage
  /// is reported with the file's name.
  template <class Read, class Result = std::invoke_result_t<Read, Section&>>
  Result with_section(int ply, const Read& read) const {
    if (ply < info().first_ply || ply > deepest_ply()) return Result();
    return naming_damage(info().name, "book", [&] {
      auto& [is_open, section] = plies_[ply - info().first_ply];
      if (!is_open.load(std::memory_order_acquire)) open(ply - info().first_ply);
      return read(*section);
    });
  }

 private:
  void open(std::size_t depth) const {
    const std::lock_guard lock(opening_);
    auto& [is_open, section] = plies_[depth];
    if (is_open) return;
    std::size_t start = file_->bytes().size();
    for (std::size_t later = depth; later < plies_.size(); ++later)
      start -= info().sections[later].bytes;
    section.emplace(info(), info().first_ply + static_cast<int>(depth),
                    file_->bytes().substr(start, info().sections[depth].bytes));
    is_open = true;
  }

  std::unique_ptr<FileContents> file_;
  mutable std::vector<std::pair<std::atomic<bool>, std::optional<Section>>> plies_;
  mutable std::mutex opening_;
};

}  // namespace fourfold::core
