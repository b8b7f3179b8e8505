#include "records/survey/cell_choices.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "records/fields.hpp"
#include "records/scored_line.hpp"

namespace fourfold::core {
namespace {

using Symbols = std::array<std::string, 3>;

constexpr std::uint64_t kHopelessCost = 12;
constexpr std::uint64_t kMostRowsWeighed = 20000;

/// Of layouts that fit equally well, the one that stands higher is assumed. Two that stand alike
/// are a refusal.
enum class Standing { kUsual, kCommon, kRare };

struct Candidate {
  Dialect dialect;
  Standing standing = Standing::kCommon;
  std::uint64_t refused = 0;
  std::uint64_t cost = 0;  ///< The rows that speak against it.
  Bits digest = 0;         ///< Of its positions, to tell whether two candidates agree.
};

/// Whether the sides can drop the missing stones in turn. A long search gives the benefit of the
/// doubt, so that false is a proof.
bool can_complete(const Position& goal, Bits played, bool first_moves, std::set<Bits>& dead_ends) {
  constexpr std::size_t kDeadEndsOfDoubt = 2000;
  if (played == goal.occupied() || dead_ends.size() >= kDeadEndsOfDoubt) return true;
  if (dead_ends.contains(played)) return false;
  const Bits own = goal.first_player() ^ (first_moves ? 0 : goal.occupied());
  for (Bits moves = (played + goal.board().bottom_row()) & own; moves != 0; moves &= moves - 1) {
    if (can_complete(goal, played | (moves & -moves), !first_moves, dead_ends)) return true;
  }
  dead_ends.insert(played);
  return false;
}

bool has_shape(const CellValues& cells, const CellLayout& layout, BoardSize board) {
  std::set sizes{1};
  const std::vector<int> axes = layout.shape(board);
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis)
    sizes.insert(*sizes.rbegin() * *axis);
  return std::all_of(cells.group_sizes.begin(), cells.group_sizes.end(),
                     [&](int size) { return sizes.contains(size); });
}

/// Some tools give x, 1 or the first plane to the side to move. Any other symbol is one player's.
bool may_be_mover(const CellLayout& layout) {
  return layout.planes > 1 ? layout.symbols[1] < layout.symbols[2]
                           : layout.meaning_of("1") == 1 || layout.meaning_of("x") == 1;
}

std::vector<Symbols> symbol_choices(std::vector<std::string> seen, int planes) {
  const CellLayout usual;
  if (planes == 2) return {{"0", "1", "2"}, {"0", "2", "1"}};
  std::vector<Symbols> choices;
  if (planes == 1)
    choices = {usual.symbols, {usual.symbols[0], usual.symbols[2], usual.symbols[1]}};
  if (planes == 3) seen = {"1", "2", "3"};
  seen.resize(3);
  std::sort(seen.begin(), seen.end());
  do {
    const auto means = [&](int place, int meaning) {
      return seen[place].empty() || usual.meaning_of(seen[place]) == meaning;
    };
    const bool is_offered = planes == 1 && means(0, 0) &&
                            ((means(1, 1) && means(2, 2)) || (means(1, 2) && means(2, 1)));
    if (!is_offered) choices.push_back({seen[0], seen[1], seen[2]});
  } while (std::next_permutation(seen.begin(), seen.end()));
  return choices;
}

class Weighing {
 public:
  Weighing(const Evidence& evidence, const Dialect& dialect, const ReadOptions& options)
      : evidence_(evidence), options_(options), board_(dialect.board), verdict_{dialect} {}

  CellVerdict run(std::optional<CellOrder> usual_order) {
    list_candidates(usual_order);
    const Candidate first = candidates_[0];
    const bool has_choice = candidates_.size() > 1;
    for (const RawRecord& row : evidence_.sample) weigh(row);
    const bool is_open =
        candidates_.size() > 1 && !has_mover_ && 2 * candidates_[0].refused <= verdict_.rows;
    if (is_open && evidence_.later_rows) {
      evidence_.later_rows([&](const RawRecord& row) {
        weigh(row);
        return candidates_.size() > 1 && verdict_.rows < kMostRowsWeighed;
      });
    }

    const Candidate& best = candidates_[0];
    verdict_.refused = best.refused;
    if (has_choice && !verdict_.fits_most_rows()) return give_up(first);
    verdict_.dialect = best.dialect;
    verdict_.is_usual = best.standing == Standing::kUsual;
    const bool may_yet_differ = !evidence_.is_all && !evidence_.later_rows && !has_mover_;
    for (const Candidate& other : std::span(candidates_).subspan(1)) {
      if (other.cost > best.cost || (other.digest == best.digest && !may_yet_differ)) continue;
      if (!verdict_.rival) verdict_.rival = other.dialect.layout.cells;
      if (other.standing != best.standing || other.digest == best.digest || verdict_.refusal)
        continue;
      verdict_.refusal = {
          fmt::format("the boards can be read {}, or {}",
                      describe_cells(best.dialect.layout.cells, verdict_.symbols_seen),
                      describe_cells(other.dialect.layout.cells, verdict_.symbols_seen)),
          kOtherCellLayout};
    }
    return verdict_;
  }

 private:
  [[nodiscard]] std::optional<CellValues> values_of(const RawRecord& row) const {
    return board_values(split_line(row, verdict_.dialect).position, board_);
  }

  void list_candidates(std::optional<CellOrder> usual_order) {
    using enum CellOrder;
    CellValues all;
    std::array<int, 4> rows_by_planes{};
    for (const RawRecord& row : evidence_.sample) {
      const auto cells = values_of(row);
      if (!cells) continue;
      ++rows_by_planes[cells->values.size() / board_.cells()];
      all.values.insert(all.values.end(), cells->values.begin(), cells->values.end());
      has_mover_ = has_mover_ || find_mover(row, verdict_.dialect.layout);
    }
    verdict_.has_boards = !all.values.empty();
    const std::vector<std::string>& seen = verdict_.symbols_seen = all.symbols();
    const auto is_seen = [&](const char* symbol) {
      return std::count(seen.begin(), seen.end(), symbol) > 0;
    };
    if (!verdict_.has_boards) return candidates_.push_back({verdict_.dialect, Standing::kUsual});

    if (usual_order == kRowsDown && verdict_.dialect.layout.cells.order == kRowsUp)
      usual_order = kRowsUp;
    if (usual_order && is_seen("b") && is_seen("x")) usual_order = kColumnsUp;
    std::vector orders = options_.orders.empty()
                             ? std::vector{kRowsDown, kRowsUp, kColumnsUp, kColumnsDown}
                             : options_.orders;
    std::stable_partition(orders.begin(), orders.end(),
                          [&](CellOrder order) { return order == usual_order; });
    Dialect dialect = verdict_.dialect;
    CellLayout& layout = dialect.layout.cells;
    if (!options_.planes_are_given)
      layout.planes = static_cast<int>(
          std::max_element(rows_by_planes.begin(), rows_by_planes.end()) - rows_by_planes.begin());
    const auto symbol_sets = options_.symbols_are_given ? std::vector{layout.symbols}
                                                        : symbol_choices(seen, layout.planes);
    for (const CellOrder order : orders) {
      for (const Symbols& symbols : symbol_sets) {
        layout.order = order;
        layout.symbols = symbols;
        const bool has_known_first =
            layout.planes > 1 || is_seen("x") || (is_seen("-1") && layout.meaning_of("0") == 0);
        const bool is_usual = usual_order && candidates_.empty() && layout.planes == 1;
        candidates_.push_back({dialect, is_usual ? Standing::kUsual
                                        : has_known_first && !may_be_mover(layout)
                                            ? Standing::kRare
                                            : Standing::kCommon});
        if (layout.planes == 1 || options_.planes_are_given) continue;
        candidates_.push_back(candidates_.back());
        candidates_.back().dialect.layout.cells.planes_last = true;
      }
    }
  }

  /// Keeps the candidates in order of merit, and drops those that are far behind.
  void weigh(const RawRecord& row) {
    if (!row.error.empty()) return;
    ++verdict_.rows;
    const auto cells = values_of(row);
    std::vector<std::pair<Candidate*, Position>> readings;
    for (Candidate& candidate : candidates_) {
      const CellLayout& layout = candidate.dialect.layout.cells;
      const bool is_misshapen =
          cells && options_.orders.size() != 1 && !has_shape(*cells, layout, board_);
      if (!is_misshapen) interpret(row, candidate.dialect, record_);
      if (is_misshapen || !record_.error.empty()) {
        ++candidate.refused;
        // A game that went on too long is a fault of its row. It must not swap a file's colours.
        if (is_misshapen || record_.cause != kPlayedPastEnd) ++candidate.cost;
        continue;
      }
      candidate.digest = candidate.digest * 0x9e3779b97f4a7c15 + record_.position.key();
      if (!cells || record_.is_move_list) continue;
      readings.emplace_back(&candidate, record_.position);
      const Stones stones = place_stones(*cells, board_, layout);
      if (count_bits(stones.second) > count_bits(stones.first) && !may_be_mover(layout))
        ++candidate.cost;
    }
    const bool agree = std::all_of(readings.begin(), readings.end(), [&](const auto& one) {
      return one.second == readings[0].second;
    });
    for (const auto& [candidate, position] : readings) {
      if (std::set<Bits> dead_ends; !agree && !can_complete(position, 0, true, dead_ends))
        ++candidate->cost;
    }
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const Candidate& a, const Candidate& b) {
                       return std::pair(a.cost, a.standing) < std::pair(b.cost, b.standing);
                     });
    while (candidates_.back().cost > candidates_[0].cost + kHopelessCost) candidates_.pop_back();
  }

  /// Under the usual layout each row can still be read or refused by itself. Any other would read
  /// some of them only by chance.
  CellVerdict give_up(const Candidate& first) {
    verdict_.dialect = first.dialect;
    verdict_.is_usual = first.standing == Standing::kUsual;
    for (const RawRecord& row : evidence_.sample) {
      const auto cells = values_of(row);
      if (!cells || verdict_.refusal) continue;
      if (verdict_.is_usual && !has_shape(*cells, first.dialect.layout.cells, board_) &&
          options_.orders.size() != 1) {
        verdict_.refusal = {
            fmt::format("the boards have lines of {} cells, and fit no layout of {}",
                        cells->group_sizes[0], board_.name()),
            kOtherBoardSize};
      } else if (!verdict_.is_usual) {
        Dialect bare = candidates_[0].dialect;
        bare.remedies = nullptr;
        interpret(row, bare, record_);
        if (!record_.error.empty())
          verdict_.refusal = {"no layout fits most of the boards; in the closest, " + record_.error,
                              record_.cause == kSizeInFile ? kSizeInFile : kOtherCellLayout};
      }
    }
    if (!verdict_.is_usual && !verdict_.refusal)
      verdict_.refusal = {"no layout fits most of the boards", kOtherCellLayout};
    return verdict_;
  }

  const Evidence& evidence_;
  const ReadOptions& options_;
  BoardSize board_;
  CellVerdict verdict_;
  std::vector<Candidate> candidates_;
  bool has_mover_ = false;
  Record record_;
};

}  // namespace

CellVerdict choose_cells(const Evidence& evidence, const Dialect& dialect,
                         const ReadOptions& options, std::optional<CellOrder> usual_order) {
  return Weighing(evidence, dialect, options).run(usual_order);
}

std::string describe_cells(const CellLayout& layout, const std::vector<std::string>& symbols_seen) {
  constexpr std::array kOrders{"by rows from the top", "by rows from the bottom",
                               "by columns from the bottom", "by columns from the top"};
  const auto symbol = [&](int meaning) {
    if (layout.planes > 1) return "plane " + layout.symbols[meaning];
    const auto seen = std::find_if(symbols_seen.begin(), symbols_seen.end(), [&](const auto& one) {
      return layout.meaning_of(one) == meaning;
    });
    const std::string& spellings = layout.symbols[meaning];
    return quote(seen != symbols_seen.end() ? *seen : spellings.substr(0, spellings.find(' ')));
  };
  const std::string planes = layout.planes == 1   ? ""
                             : layout.planes_last ? ", planes last"
                                                  : ", planes first";
  return fmt::format("{}{}, {} {} and {} {}", kOrders.at(static_cast<std::size_t>(layout.order)),
                     planes, symbol(1), layout.first_is_mover ? "to move" : "first", symbol(2),
                     layout.first_is_mover ? "waiting" : "second");
}

}  // namespace fourfold::core
