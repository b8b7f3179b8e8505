#pragma once

#include <memory>
#include <optional>
#include <string>

#include "fourfold/position.hpp"

namespace fourfold::v1 {

struct BookEntries {
  std::vector<Position> positions;
  std::vector<std::int8_t> scores;
};

/// An open book. Copies share it, and any number of threads may read it.
class FOURFOLD_EXPORT Book {
 public:
  /// A book of fourfold, of Pons's solver or of BitBully.
  explicit Book(const std::string& path);
  /// The book that is installed with the library for that size, if there is one.
  static std::optional<Book> shipped(Size size = {});

  [[nodiscard]] Size size() const;
  /// It holds no position with more stones than this.
  [[nodiscard]] int ply() const;
  /// Whether its scores are only -1, 0 and 1.
  [[nodiscard]] bool is_weak() const;
  /// Nothing for a position that it does not hold, such as a finished game.
  [[nodiscard]] std::optional<int> score(const Position& position) const;
  /// All that it holds of the positions with that many stones, up to mirror image.
  [[nodiscard]] BookEntries entries(int stones, const Observer& observer = {}) const;

 private:
  friend struct Access;
  struct Data;

  std::shared_ptr<const Data> data_;
};

struct BookRequest {
  std::string path;
  int ply = 0;
  Position root{Size{}};  ///< It also gives the board's size.
  bool weak = false;
  int threads = 0;         ///< 0 for the cores that the process may use.
  std::size_t memory = 0;  ///< Bytes for the search; 0 for the tools' default.
};

/// Makes a book as `bookgen` does. After a cancellation or a crash, the same request continues.
/// If the file is that book already it ends at once, and if it is other stored work it throws
/// InputError.
FOURFOLD_EXPORT void generate_book(const BookRequest& request, const Observer& observer = {});

}  // namespace fourfold::v1
