#pragma once

#include "books/book/cost_section.hpp"
#include "books/book/sectioned_book.hpp"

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

/// A book of only those positions that are costly to search.
class CostBook final : public SectionedBook<CostSection> {
 public:
  explicit CostBook(std::unique_ptr<FileContents> file);

  [[nodiscard]] Bounds probe(const Position& position) const override;
  [[nodiscard]] std::optional<StoredMove> stored_move(const Position& position) const override;
  [[nodiscard]] int deepest_ply_below(int stones) const override;
  void check_ply(int ply) const override;
  void for_each_entry(int ply, const EntryVisitor& visit) const override;

 private:
  int deepest_entry_ = -1;
};

}  // namespace fourfold::core
