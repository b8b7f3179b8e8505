#include "amazons/batch/plain_solver.hpp"
#include "amazons/batch/position_stream.hpp"
#include "amazons/batch/resumable_solver.hpp"
#include "amazons/notation/move_text.hpp"
#include "plumbing/base/parsing.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr std::array<std::string_view, 7> kFieldNames{"source", "position", "mover",  "move",
                                                      "nodes",  "micros",   "outcome"};

struct Solution {
  std::optional<bool> wins;  ///< Nothing if a limit has left it unknown.
  std::optional<Move> move;
  std::uint64_t nodes = 0;
  double seconds = 0;
};

/// Without a `solution`, what a search decides matches any value in a row of an earlier run.
Cell cell_of(const std::string& field, const PositionEntry& entry, const Solution* solution) {
  Cell unknown{.name = field, .text = "?"};
  if (field == "source") return cell(field, printable(entry.source));
  if (!entry.error.empty()) return unknown;
  if (field == "position") return cell(field, format_line_grid(entry.state));
  if (field == "mover") return cell(field, to_lower(name_of(entry.state.mover())));
  if (solution == nullptr) return {Cell::Kind::kNumber, field, std::string(kAnyValue)};
  const auto& [wins, move, nodes, seconds] = *solution;
  if (field == "nodes") return cell(field, nodes);
  if (field == "micros") return cell(field, std::llround(seconds * 1e6));
  if (field == "outcome") return wins ? cell(field, *wins ? "win" : "loss") : unknown;
  if (move) return cell(field, format_move(*move, entry.state.size()));
  return wins == false ? Cell{.name = field, .text = "-"} : unknown;
}

class SolvingRun {
 public:
  SolvingRun(const PositionBatch& batch, const SolvingOptions& options)
      : batch_(batch),
        options_(options),
        memory_(batch.setup.memory / (options.verifies ? 2 : 1)),
        solver_(batch.setup.threads, memory_, !options.checkpoint.empty()) {
    const OutputFormat named = format_of_name(options.output);
    format_ = batch.format.value_or(named == OutputFormat::kNpz ? OutputFormat::kText : named);
  }

  SolvingTotals run() {
    checkpoint::Checkpoint checkpoint(
        {options_.checkpoint, describe_job(), options_.output, kExactSolverVersion,
         batch_.setup.threads, batch_.note, [&](const Progress& now) { batch_.show(now, ""); }},
        solver_);
    Output output(
        {options_.output, options_.resume, format_ == OutputFormat::kCsv, describe_job()});
    PositionStream stream(batch_);
    RowWriter writer(format_);
    RowRunner runner = batch_.runner;
    runner.batch.threads = batch_.setup.threads;
    runner.batch.help = [&](const ThreadContext& context) {
      return solver_.help(context.heartbeat);
    };
    runner.batch.tick = [&] {
      checkpoint.save_if_due();
      batch_.show({"solving", stream.rows_written()}, solver_.progress());
    };
    runner.header = [&](auto /*slot*/) { return writer.begin(cells_of({}, nullptr), {}); };
    const auto answer = [&](const PositionStream::Task& task, std::string& text) {
      const auto& [entry, is_kept, thread, limits] = task;
      const std::string error =
          entry.error.empty() ? "" : fmt::format("line {}: {}", entry.line, entry.error);
      if (is_kept) return writer.write_start(cells_of(entry, nullptr), error, text);
      const Solution solution = error.empty() ? solve(entry, limits) : Solution();
      writer.write(cells_of(entry, &solution), {}, error, text);
    };
    checkpoint.save_on_failure([&] { stream.run(runner, output, answer); });
    checkpoint.finish(answered_, expired_);
    return {answered_, expired_, verified_};
  }

 private:
  [[nodiscard]] JobDescription describe_job() const {
    const std::string question =
        fmt::format("amazons from {} by {}{}{}", batch_.start.size().text(),
                    name_of(batch_.start.mover()), batch_.positions.empty() ? "" : ", position ",
                    printable(fmt::to_string(fmt::join(batch_.positions, ", position "))));
    const Limits& limits = batch_.limits;
    return {
        question,
        batch_.paths,
        {},
        question,
        fmt::format("{},error format {} limits {} {} verify {}", fmt::join(options_.fields, ","),
                    static_cast<int>(format_), std::isinf(limits.seconds) ? -1 : limits.seconds,
                    limits.nodes == Limits().nodes ? 0 : limits.nodes, options_.verifies)};
  }

  std::vector<Cell> cells_of(const PositionEntry& entry, const Solution* solution) const {
    std::vector<Cell> cells;
    for (const std::string& field : options_.fields)
      cells.push_back(cell_of(field, entry, solution));
    return cells;
  }

  Solution solve(const PositionEntry& entry, const Limits& limits) {
    const Stopwatch watch;
    Allowance allowance(limits);
    Solution found;
    try {
      found.wins = solver_.wins(board_to_solve(entry.state), allowance);
      if (options_.verifies || std::ranges::count(options_.fields, "move") > 0)
        found.move = solver_.winning_move(entry.state, 0, allowance);
      if (options_.verifies) verify(entry, found, limits);
    } catch (const Allowance::Spent&) {
      if (!found.wins || options_.verifies) ++expired_;
    }
    ++answered_;
    return {found.wins, found.move, allowance.nodes(), watch.seconds()};
  }

  /// A winning move proves the win, and is far quicker to check.
  void verify(const PositionEntry& entry, Solution& found, const Limits& limits) {
    const State& state = entry.state;
    PlainSolver plain(memory_ / batch_.setup.threads);
    Allowance allowance(limits);
    if (found.move ? state.objection_to(*found.move).empty() &&
                         !plain.wins(state.board().after(*found.move), allowance)
                   : found.wins == false && !plain.wins(state.board(), allowance)) {
      ++verified_;
    } else {
      found.wins.reset();
      batch_.on_wrong_result(entry.source + ": the plain solver disagrees");
    }
  }

  const PositionBatch& batch_;
  const SolvingOptions& options_;
  std::size_t memory_;  // For each kind of solver.
  OutputFormat format_;
  ResumableSolver solver_;
  std::atomic<std::uint64_t> answered_ = 0;
  std::atomic<std::uint64_t> expired_ = 0;
  std::atomic<std::uint64_t> verified_ = 0;
};

}  // namespace

std::vector<std::string> parse_fields(std::string_view list) {
  std::vector<std::string> fields;
  for (const std::string_view name : split(list, ", ")) {
    parse_name(name, kFieldNames);
    if (std::ranges::count(fields, name) > 0) throw InputError(quote(name) + " is named twice");
    if (name != "outcome") fields.emplace_back(name);
  }
  fields.emplace_back("outcome");
  return fields;
}

SolvingTotals solve_positions(const PositionBatch& batch, const SolvingOptions& options) {
  return SolvingRun(batch, options).run();
}

}  // namespace fourfold::core::amazons
