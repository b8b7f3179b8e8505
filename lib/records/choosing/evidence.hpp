#pragma once

// What a file's rows mean is decided here, and every later row tests the decision.

#include <array>
#include <deque>
#include <functional>

#include "records/choosing/contest.hpp"
#include "records/read_options.hpp"
#include "records/row_parts.hpp"

namespace fourfold::core {

/// Why no layout can be chosen, and the first row that shows it.
struct Doubt {
  std::uint64_t line = 0;
  Problem problem;
};

class Evidence {
 public:
  /// The layout says where the positions are. Unless all rows can be seen before the first is
  /// given, columns count from 0 only if that is asked for.
  Evidence(const ReadOptions& options, Layout layout, bool sees_all);

  /// The best layout so far.
  [[nodiscard]] const Layout& layout() const { return layout_; }

  void weigh_sample(const std::deque<RowParts>& rows);
  /// For a further row, before any has been given.
  void weigh(const RowParts& row);
  /// Whether further rows may change the results of those so far.
  [[nodiscard]] bool is_open() const;
  /// Whether the boards so far follow no convention, and leave their layout in doubt.
  [[nodiscard]] bool needs_more_boards() const;
  [[nodiscard]] std::optional<Doubt> doubt() const;

  /// For a row after those that have been given. It may change the layout, if that changes none of
  /// their results.
  std::optional<Doubt> test(const RowParts& row);

  /// What the positions are, in words; empty if they are moves as usual.
  [[nodiscard]] std::string account() const;

 private:
  enum Question { kLineEnd, kNumbering, kCells, kColours, kQuestions };
  using Reading = Contest::Reading;

  void list_cells(const std::vector<const RowParts*>& boards);
  void list_colours(const RowParts& first);
  /// True if the row tells some readings apart.
  bool weigh(Question question, const RowParts& row);
  bool weigh_line_end(const RowParts& row);
  bool weigh_numbering(const RowParts& row);
  bool weigh_colours(const RowParts& row);
  [[nodiscard]] Layout with(Question question, const Layout& reading) const;
  [[nodiscard]] std::string describe(Question question, const Layout& layout) const;
  [[nodiscard]] Doubt doubt_between(Question question, const Layout& one,
                                    const Layout& other) const;

  const ReadOptions& options_;
  BoardSize board_;
  Layout layout_;
  std::array<Contest, kQuestions> contests_;
  /// For each question, the last row that spoke against the leader.
  std::array<Doubt, kQuestions> objections_;
  std::uint64_t boards_ = 0;
  bool has_lone_number_ = false;
};

}  // namespace fourfold::core
