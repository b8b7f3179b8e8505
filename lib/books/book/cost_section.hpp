#pragma once

// The entries that a book by cost has for one ply, as docs/book-format.md describes them.

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "books/book/book.hpp"
#include "books/book/entropy_coder.hpp"

namespace fourfold::core {

/// A position and its mirror image, in one word, since a ply can have tens of millions.
class CostEntry {
 public:
  CostEntry(const Position& position, int score, std::optional<int> column = std::nullopt);
  /// `move` is 0 for none, or one more than the column in the ranked position.
  CostEntry(Bits rank, int score, unsigned move)
      : bits_((rank << kScoreBits | static_cast<unsigned>(score + kBias)) << kMoveBits | move) {}

  [[nodiscard]] Bits rank() const { return bits_ >> (kScoreBits + kMoveBits); }
  [[nodiscard]] int score() const {
    return static_cast<int>((bits_ >> kMoveBits) % (1U << kScoreBits)) - kBias;
  }
  [[nodiscard]] unsigned move() const { return static_cast<unsigned>(bits_ % (1U << kMoveBits)); }
  /// The move, as it is played in this one of the entry's positions.
  [[nodiscard]] std::optional<int> column(const Position& position) const;

  auto operator<=>(const CostEntry&) const = default;

  static constexpr int kScoreBits = 7;
  static constexpr int kBias = 64;

 private:
  static constexpr int kMoveBits = 5;

  Bits bits_;
};

/// Reads a section in place: a probe checks and decodes one small block, and keeps nothing. Damage
/// throws FormatError.
class CostSection {
 public:
  /// Of entries for one position, the one with a move is kept.
  static std::string encode(Board board, int ply, bool has_moves, std::vector<CostEntry>& entries);

  CostSection(const BookInfo& book, int ply, std::string_view bytes);

  [[nodiscard]] std::optional<CostEntry> find(const Position& position) const;
  void for_each(const std::function<void(CostEntry)>& visit) const;
  void check_integrity() const;

 private:
  /// An entry is coded by the score before it, up to this far from a draw.
  static constexpr int kContexts = 5;
  static constexpr std::size_t kMoveCode = 2 * kContexts + 1;
  using Codes = std::array<Frequencies, kMoveCode + 1>;

  struct IndexLine {
    Bits first_rank;
    std::uint64_t start;
    std::uint64_t entries;
  };

  /// Calls `put(code, symbol)` and `put_bits(value, count)` for a block's entries.
  static void spell(std::span<const CostEntry> block, bool has_moves, const auto& put,
                    const auto& put_bits);
  [[nodiscard]] IndexLine line(std::size_t block) const;
  [[nodiscard]] std::string_view checked(std::size_t block) const;
  /// Until `visit` returns false.
  void decode(std::size_t block, const auto& visit) const;

  Board board_;
  bool has_moves_;
  int rank_bytes_;
  Codes codes_;
  std::size_t blocks_ = 0;
  std::string_view index_;
  std::string_view data_;
};

}  // namespace fourfold::core
