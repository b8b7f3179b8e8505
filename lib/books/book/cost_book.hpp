#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "books/book/book.hpp"
#include "books/book/cost_section.hpp"

namespace fourfold::core {

constexpr Signature kCostBookSignature{"CST", 1};

/// What a book by cost is to hold; see BookInfo.
struct CostPlan {
  Coverage coverage;
  std::uint64_t cost = 0;
  std::optional<Sides> sides;

  void write(ByteWriter& out) const;
};

/// Puts a book by cost together, a ply at a time and in any order.
class CostBookWriter {
 public:
  explicit CostBookWriter(const CostPlan& plan) : plan_(plan), plies_(plan.coverage.ply + 1) {}

  void set(int ply, std::vector<CostEntry> entries);
  [[nodiscard]] std::string bytes() const;

 private:
  CostPlan plan_;
  std::vector<std::pair<std::uint64_t, std::string>> plies_;  // Entries, and their section.
};

/// A book of only those positions that are costly to search. Opening reads only the header.
class CostBook final : public Book {
 public:
  explicit CostBook(std::unique_ptr<FileContents> file);

  [[nodiscard]] Bounds probe(const Position& position) const override;
  [[nodiscard]] std::optional<StoredMove> stored_move(const Position& position) const override;
  [[nodiscard]] int deepest_ply_below(int stones) const override;
  void check_integrity() const override;
  void for_each_entry(int ply, const EntryVisitor& visit) const override;

 private:
  struct Ply {
    std::atomic<bool> is_open = false;
    std::optional<CostSection> section;
  };

  /// Calls `read` with a ply's section if there is one, and names the file in any damage.
  void with_section(int ply, const auto& read) const;

  std::unique_ptr<FileContents> file_;
  mutable std::vector<Ply> plies_;
  mutable std::mutex opening_;
  int deepest_entry_ = -1;
};

}  // namespace fourfold::core
