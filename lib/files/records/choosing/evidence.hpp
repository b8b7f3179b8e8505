#pragma once

#include "files/records/choosing/contest.hpp"
#include "files/records/row_parts.hpp"

namespace fourfold::core {

/// Why no layout can be relied on, and a row that shows it.
struct LayoutError : InputError {
  LayoutError(std::uint64_t at, const Problem& problem) : InputError(problem), line(at) {}
  std::uint64_t line;
};

/// What a file's rows mean is decided here, and every later row tests the decision.
class Evidence {
 public:
  /// The layout says where the positions are. Unless all rows can be seen before the first is
  /// given, columns count from 0 only if that is asked for.
  Evidence(const ReadOptions& options, Layout layout, bool sees_all);

  /// The best layout so far.
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// What the positions are, in words; empty if they are lines of moves as usual.
  [[nodiscard]] std::string account() const;

  void weigh(const std::deque<RowParts>& rows);
  /// Whether further rows may change the results of those so far.
  [[nodiscard]] bool is_open() const;
  /// Whether the boards so far follow no convention.
  [[nodiscard]] bool needs_more_boards() const;
  /// Throws LayoutError if two readings remain, and differ in a result.
  void settle() const;
  /// The same after a further row, also if that changes the results of the rows before it.
  void test(const RowParts& row);

 private:
  /// The parts of a layout. Each builds on those before it.
  enum Part { kLineEnd, kNumbering, kCells, kColours };
  static constexpr std::array kParts{kLineEnd, kNumbering, kCells, kColours};

  void list_cells(const std::vector<const RowParts*>& boards);
  void list_colours(const RowParts& first);
  /// True if the row tells some readings apart.
  bool weigh(Part part, const RowParts& row);
  bool weigh_line_end(const RowParts& row);
  bool weigh_numbering(const RowParts& row);
  bool weigh_cells(const RowParts& row);
  bool weigh_colours(const RowParts& row);
  [[nodiscard]] Layout with(Part part, const Layout& reading) const;
  [[noreturn]] void refuse(Part part, const Layout& one, const Layout& other) const;

  const ReadOptions& options_;
  Board board_;
  Layout layout_;
  std::array<Contest, 4> contests_;
  /// For each part, the refusal of a row that spoke against the leader.
  std::array<std::pair<std::uint64_t, std::string>, 4> refusals_;
  std::uint64_t even_boards_ = 0;
  bool has_lone_number_ = false;
};

}  // namespace fourfold::core
