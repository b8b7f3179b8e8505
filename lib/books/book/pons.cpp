#include "books/book/pons.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kHeaderBytes = 6;
constexpr int kLeastLogSize = 21;
constexpr int kMostLogSize = 27;

std::uint64_t prime_from(std::uint64_t number) {
  for (std::uint64_t divisor = 2; divisor * divisor <= number; ++divisor) {
    if (number % divisor == 0) return prime_from(number + 1);
  }
  return number;
}

struct Layout {
  Board board;
  int depth;
  int key_bytes;
  int log_size;
  std::uint64_t slots = prime_from(std::uint64_t{1} << log_size);

  /// The slot and the stored bytes together tell apart all keys below their product.
  [[nodiscard]] bool is_exact_for(int stones) const {
    return std::pow(3.0, stones + board.width() - 1) <=
           std::ldexp(static_cast<double>(slots), 8 * key_bytes);
  }
  [[nodiscard]] std::size_t file_bytes() const { return kHeaderBytes + slots * (key_bytes + 1); }
  [[nodiscard]] std::size_t key_offset(std::uint64_t key) const {
    return kHeaderBytes + key % slots * key_bytes;
  }
  [[nodiscard]] std::size_t value_offset(std::uint64_t key) const {
    return kHeaderBytes + slots * key_bytes + key % slots;
  }
  [[nodiscard]] std::string stored_key(std::uint64_t key) const {
    ByteWriter out;
    out.put(key, key_bytes);
    return out.bytes();
  }
  /// A stored value is the score plus this; 0 marks an empty slot.
  [[nodiscard]] int bias() const { return board.cells() / 2 - 2; }
};

std::optional<Layout> layout_of(std::string_view bytes) {
  if (bytes.size() < kHeaderBytes) return std::nullopt;
  ByteReader in(bytes);
  const std::array fields{in.get_byte(), in.get_byte(), in.get_byte(),
                          in.get_byte(), in.get_byte(), in.get_byte()};
  const auto [width, height, depth, key_bytes, value_bytes, log_size] = fields;
  if (!Board::is_supported(width, height) || depth > width * height || value_bytes != 1 ||
      (key_bytes != 1 && key_bytes != 2 && key_bytes != 4) || log_size > kMostLogSize) {
    return std::nullopt;
  }
  return Layout{Board(width, height), depth, key_bytes, log_size};
}

std::uint64_t ternary_key(const Position& position) {
  const Board board = position.board();
  std::uint64_t least = UINT64_MAX;
  for (const Bits columns : {position.key(), board.mirror(position.key())}) {
    std::uint64_t key = 0;
    for (int column = 0; column < board.width(); ++column) {
      for (auto stones = board.column_of(columns, column); stones > 1; stones >>= 1) {
        key = 3 * key + 2 - (stones & 1);
      }
      key *= 3;
    }
    least = std::min(least, key);
  }
  return least / 3;
}

class ImportedPonsBook final : public Book {
 public:
  ImportedPonsBook(std::unique_ptr<FileContents> file, const Layout& layout)
      : Book({file->name(), "pons", {Position(layout.board), layout.depth, false}, 0, false, true}),
        file_(std::move(file)),
        layout_(layout) {}

  [[nodiscard]] Bounds probe(const Position& position) const override {
    if (position.stones() > deepest_ply()) return {};
    const std::string_view bytes = file_->bytes();
    const std::uint64_t key = ternary_key(position);
    const int value = static_cast<unsigned char>(bytes[layout_.value_offset(key)]);
    if (value == 0 ||
        bytes.substr(layout_.key_offset(key), layout_.key_bytes) != layout_.stored_key(key)) {
      return {};
    }
    if (!possible_scores(position).contains(value - layout_.bias())) {
      throw FileError(file_->name() + ": the book is damaged: a score in it is impossible");
    }
    return Bounds::exactly(value - layout_.bias());
  }

 private:
  std::unique_ptr<FileContents> file_;
  Layout layout_;
};

/// The smallest table that is exact and, if one can be, no more than a quarter full.
Layout choose_layout(Board board, const std::vector<Level>& levels) {
  std::uint64_t positions = 0;
  for (const Level& level : levels) positions += level.size();
  const int roomy = static_cast<int>(std::bit_width(4 * positions));
  for (int log_size = std::clamp(roomy, kLeastLogSize, kMostLogSize); log_size <= kMostLogSize;
       ++log_size) {
    for (const int key_bytes : {1, 2, 4}) {
      const Layout layout{board, levels.back().ply(), key_bytes, log_size};
      if (layout.is_exact_for(layout.depth)) return layout;
    }
  }
  throw InputError(fmt::format("Pons's format cannot tell apart positions of {} stones on {}",
                               levels.back().ply(), board.name()));
}

}  // namespace

bool looks_like_pons_book(std::string_view bytes) { return layout_of(bytes).has_value(); }

std::unique_ptr<Book> open_pons_book(std::unique_ptr<FileContents> file) {
  const Layout layout = layout_of(file->bytes()).value();
  if (file->bytes().size() != layout.file_bytes()) {
    throw FileError(fmt::format("{}: the book is damaged: its header calls for {} bytes, not {}",
                                file->name(), layout.file_bytes(), file->bytes().size()));
  }
  if (!layout.is_exact_for(layout.depth)) {
    throw FileError(file->name() + ": the book's keys are too short to tell its positions apart");
  }
  return std::make_unique<ImportedPonsBook>(std::move(file), layout);
}

PonsBook encode_pons_book(Board board, const std::vector<Level>& levels) {
  const Layout layout = choose_layout(board, levels);
  ByteWriter header;
  for (const int field :
       {board.width(), board.height(), layout.depth, layout.key_bytes, 1, layout.log_size}) {
    header.put(field, 1);
  }
  PonsBook book{header.bytes()};
  book.bytes.resize(layout.file_bytes());
  for (const Level& level : levels) {
    for (std::size_t index = 0; index < level.size(); ++index) {
      const Position position = level.position(index);
      const auto score = level.score(index);
      if (!score || immediate_score(position)) continue;
      const std::uint64_t key = ternary_key(position);
      char& value = book.bytes[layout.value_offset(key)];
      if (value != 0) {
        ++book.crowded_out;
        continue;
      }
      value = static_cast<char>(*score + layout.bias());
      book.bytes.replace(layout.key_offset(key), layout.key_bytes, layout.stored_key(key));
      ++book.kept;
    }
  }
  return book;
}

}  // namespace fourfold::core
