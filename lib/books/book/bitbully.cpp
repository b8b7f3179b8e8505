#include "books/book/bitbully.hpp"

#include <algorithm>
#include <cstdlib>

#include "game/connect4/history.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// A distance is stored as this, less the plies left.
constexpr int kDistanceBase = 100;
constexpr int kLostCode = 1;

struct Record {
  std::int32_t key;  // Four-byte keys are sorted as signed numbers.
  int value;

  auto operator<=>(const Record&) const = default;
};

const BitBullyKind* kind_of(std::string_view bytes) {
  for (const BitBullyKind* kind : {&kBitBully8, &kBitBully12, &kBitBully12Distances}) {
    if (bytes.size() == kind->records * kind->record_bytes) return kind;
  }
  return nullptr;
}

std::int32_t record_key(const Position& position) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(huffman_key(position).low << 1));
}

class BitBullyBook final : public Book {
 public:
  BitBullyBook(std::unique_ptr<FileContents> file, const BitBullyKind& kind)
      : Book({file->name(),
              std::string(kind.name),
              {Position(), kind.ply, kind.weak},
              kind.ply,
              true,
              true}),
        file_(std::move(file)),
        kind_(kind) {
    // With no checksum to go by, order is the one sign of damage or of some other file this size.
    for (std::size_t index = 0; index < kind_.records; ++index) {
      const Record here = record(index);
      if (here.key == 0 || (kind_.weak && here.value > kLostCode) ||
          (index > 0 && here.key < record(index - 1).key)) {
        throw damage(index);
      }
    }
  }

  [[nodiscard]] Bounds probe(const Position& position) const override {
    if (position.stones() != kind_.ply) return {};
    if (const auto score = immediate_score(position)) return Bounds::exactly(*score);
    for (const Position& view : {position, position.mirrored()}) {
      const std::int32_t key = record_key(view);
      const std::size_t index =
          last_reached(kind_.records, [&](std::size_t other) { return record(other).key <= key; });
      if (record(index).key == key) return interpret(index, position);
    }
    // Wins are left out, but so are the boards that no game reaches.
    return kind_.weak && find_moves_to(position) ? Bounds::of_outcome(1) : Bounds{};
  }

 private:
  [[nodiscard]] FileError damage(std::size_t index) const {
    return FileError{fmt::format("{}: the book is damaged: record {} is impossible in a {} book",
                                 file_->name(), index + 1, kind_.name)};
  }

  [[nodiscard]] Record record(std::size_t index) const {
    const std::string_view bytes =
        file_->bytes().substr(index * kind_.record_bytes, kind_.record_bytes);
    std::uint32_t word = 0;
    for (const char byte : bytes.substr(0, 4)) word = word << 8 | static_cast<unsigned char>(byte);
    if (kind_.weak) return {static_cast<std::int32_t>(word & ~3U), static_cast<int>(word & 3U)};
    return {static_cast<std::int32_t>(word), static_cast<signed char>(bytes[4])};
  }

  [[nodiscard]] Bounds interpret(std::size_t index, const Position& position) const {
    const int value = record(index).value;
    if (value == 0) return Bounds::exactly(0);
    if (kind_.weak) return Bounds::of_outcome(-1);
    const int plies = kDistanceBase - std::abs(value);
    if (plies < 1 || plies > position.empty_cells()) throw damage(index);
    return Bounds::exactly(outcome_of(value) * win_score(board(), position.stones() + plies - 1));
  }

  std::unique_ptr<FileContents> file_;
  BitBullyKind kind_;
};

}  // namespace

bool looks_like_bitbully_book(std::string_view bytes) { return kind_of(bytes) != nullptr; }

std::unique_ptr<Book> open_bitbully_book(std::unique_ptr<FileContents> file) {
  const BitBullyKind& kind = *kind_of(file->bytes());
  return std::make_unique<BitBullyBook>(std::move(file), kind);
}

std::string encode_bitbully_book(const BitBullyKind& kind, const Level& level) {
  std::vector<Record> records;
  for (std::size_t index = 0; index < level.size(); ++index) {
    const Position position = level.position(index);
    const int score = level.score(index).value();
    if (immediate_score(position) || (kind.weak && score > 0)) continue;
    records.push_back({record_key(position),
                       kind.weak
                           ? (score < 0 ? kLostCode : 0)
                           : outcome_of(score) * (kDistanceBase - plies_left(position, score))});
  }
  if (records.empty() || records.size() > kind.records) {
    throw InputError(fmt::format("the book gives {} records, but a {} book has {}", records.size(),
                                 kind.name, kind.records));
  }
  // BitBully tells the kind by the size, so the last record is repeated to fill the file.
  std::sort(records.begin(), records.end());
  records.resize(kind.records, Record(records.back()));

  std::string bytes;
  for (const Record& record : records) {
    const auto word = static_cast<std::uint32_t>(record.key | (kind.weak ? record.value : 0));
    for (int byte = std::min(kind.record_bytes, 4) - 1; byte >= 0; --byte) {
      bytes += static_cast<char>(word >> (8 * byte));
    }
    if (!kind.weak) bytes += static_cast<char>(record.value);
  }
  return bytes;
}

}  // namespace fourfold::core
