#include "amazons/solving/plain_solver.hpp"
#include "amazons/solving/saved_findings.hpp"
#include "commands.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/row_runner.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core::amazons {
namespace {

std::vector<std::string> paths_to_read(const Options& options) {
  return options.positions.empty() && options.arguments.empty() ? std::vector<std::string>{"-"}
                                                                : options.arguments;
}

OutputFormat format_of(const SolvingOptions& solving) {
  const OutputFormat named = format_of_name(solving.output);
  return solving.format.value_or(named == OutputFormat::kNpz ? OutputFormat::kText : named);
}

JobDescription describe_job(const Options& options) {
  const SolvingOptions& solving = options.solving;
  const std::string question =
      fmt::format("amazons from {} by {}{}{}", options.size.text(),
                  name_of(options.start().mover()), options.positions.empty() ? "" : ", position ",
                  printable(fmt::to_string(fmt::join(options.positions, ", position "))));
  return {question,
          paths_to_read(options),
          {},
          question,
          fmt::format("{} format {} limits {} {} verify {}",
                      trim(RowWriter(OutputFormat::kCsv).begin(cells_of({}, solving.fields), {})),
                      static_cast<int>(format_of(solving)), options.seconds.value_or(-1),
                      options.nodes.value_or(0), solving.verifies)};
}

class SolvingRun {
 public:
  SolvingRun(const Options& options, Console& console)
      : options_(options),
        solving_(options.solving),
        console_(console),
        solver_(options.machine.threads(), options.machine.memory() / (solving_.verifies ? 2 : 1),
                [this](const Finding& finding) {
                  if (saved_) saved_->add(finding);
                }) {
    if (!solving_.checkpoint.empty()) take_up_checkpoint();
  }

  void run() {
    Output output({solving_.output == "-" ? "" : solving_.output, solving_.resume,
                   format_of(solving_) == OutputFormat::kCsv, describe_job(options_)});
    try {
      solve_all(output);
    } catch (...) {
      save_checkpoint(true);
      throw;
    }
    save_checkpoint(expired_ > 0);
    if (expired_ > 0 && saved_ && !saved_->has_grown())
      console_.note(
          "this run proved nothing that is worth saving, so the next needs a higher limit");
    if (expired_ > 0)
      console_.print(
          fmt::format("amazons: the limit expired for {} of {} positions", expired_, answered_));
    if (solving_.verifies)
      console_.note(
          fmt::format("the plain solver agrees on {} of {} positions", agreed_, answered_));
  }

 private:
  struct Slot : SolvedRow {
    std::optional<bool> agrees;
  };

  void take_up_checkpoint() {
    refuse_as_output(solving_.checkpoint, paths_to_read(options_));
    checkpoint::require_apart(solving_.checkpoint, solving_.output);
    SavedFindings& saved =
        saved_.emplace(solving_.checkpoint, describe_job(options_).for_checkpoint());
    const MachineOptions& machine = options_.machine;
    if (const auto note = saved.audit(machine.threads(), machine.memory(), console_.observer()))
      console_.note(*note);
    if (const double seconds = saved.teach(solver_); seconds > 0) {
      console_.note(fmt::format("continuing from {}, after {}", printable(solving_.checkpoint),
                                describe_duration(seconds)));
    }
  }

  void save_checkpoint(bool says_so) {
    if (saved_ && saved_->save(solver_.nodes()) && says_so) {
      console_.note(fmt::format("the search so far is saved in {}; the same command continues it",
                                printable(solving_.checkpoint)));
    }
  }

  void solve_all(Output& output) {
    PositionFiles files = open_positions(options_, console_, [&] {
      has_lost_a_file_ = true;
      // A later run may be able to read that file, and must not find other rows in its place.
      if (output.can_be_resumed())
        throw FileError("stopping at that file, so that the run can be resumed");
    });
    RowWriter writer(format_of(solving_));
    RowRunner runner{{.threads = options_.machine.threads()}};
    std::vector<Slot> slots(runner.batch.slots());
    runner.batch.read = [&](std::size_t slot, Wait wait) {
      return files.next(slots[slot] = {}, wait);
    };
    runner.batch.tick = [&] {
      if (saved_ && saved_->is_due()) save_checkpoint(false);
      console_.show({"solving", rows_, 0}, describe_progress());
    };
    runner.batch.rest = [&] { console_.rest(); };
    runner.batch.help = [&](const ThreadContext& context) { return solver_.help(context); };
    runner.header = [&](auto /*slot*/) { return writer.begin(cells_of({}, solving_.fields), {}); };
    runner.work = [&](std::size_t slot, Kept kept, const ThreadContext& context,
                      std::string& text) {
      Slot& row = slots[slot];
      const std::string error = row.entry.error.empty()
                                    ? ""
                                    : fmt::format("line {}: {}", row.entry.line, row.entry.error);
      if (kept != Kept::kNo)
        return writer.write_start(cells_of(row, solving_.fields, true), error, text);
      if (error.empty()) solve(row, context);
      writer.write(cells_of(row, solving_.fields), {}, error, text);
    };
    runner.count = [&](std::size_t slot, Kept kept) { return count(slots[slot], kept); };
    runner.before_writing = [&] { console_.deliver(output.file(), ""); };
    runner.has_lost_input = [&] { return has_lost_a_file_.load(); };
    runner.on_saved = [&] {
      if (output.can_be_resumed())
        console_.note("the rows so far are saved in " + printable(solving_.output) +
                      "; --resume goes on from there");
    };
    runner.run(output);
  }

  void solve(Slot& row, const ThreadContext& context) {
    const Limits limits{.seconds = options_.seconds.value_or(Limits().seconds),
                        .nodes = options_.nodes.value_or(Limits().nodes),
                        .heartbeat = context.heartbeat};
    const State& state = row.entry.state;
    const bool wants_move =
        std::count(solving_.fields.begin(), solving_.fields.end(), Field::kMove) > 0;
    const Stopwatch watch;
    Allowance allowance(limits);
    try {
      row.wins = solver_.wins(state, 0, allowance, context);
      if (wants_move || solving_.verifies)
        row.move = solver_.winning_move(state, 0, allowance, context);
      if (solving_.verifies) {
        PlainSolver plain(options_.machine.memory() / 2 / options_.machine.threads());
        Allowance its_own(limits);
        // A winning move proves the win, and is far quicker to check.
        row.agrees = row.move ? state.objection_to(*row.move).empty() &&
                                    !plain.wins(state.after(*row.move), 0, its_own)
                              : row.wins == false && !plain.wins(state, 0, its_own);
      }
    } catch (const Allowance::Spent&) {
      // What is not proven stays unknown.
    }
    if (row.agrees == false) row.wins.reset();
    row.nodes = allowance.nodes();
    row.seconds = watch.seconds();
  }

  /// True if the row is a new result.
  bool count(const Slot& row, Kept kept) {
    ++rows_;
    const auto complain = [&](ExitCode code, const std::string& text) {
      console_.complain(code, fmt::format("{}:{}: {}", row.source, row.entry.line, text));
    };
    if (!row.entry.error.empty()) complain(kExitRefused, row.entry.error);
    if (kept != Kept::kNo || !row.entry.error.empty()) return false;
    ++answered_;
    if (!row.agrees && (!row.wins || solving_.verifies)) ++expired_;
    if (row.agrees == true) ++agreed_;
    if (row.agrees == false) complain(kExitWrongResult, "the plain solver disagrees");
    return true;
  }

  [[nodiscard]] std::string describe_progress() const {
    std::vector<std::string> stages;
    for (const Stage& stage : solver_.progress())
      stages.push_back(fmt::format("{}/{}", stage.failed, stage.moves));
    if (stages.empty()) return "";
    return fmt::format("{:.3g} nodes; moves refuted by depth: {}",
                       static_cast<double>(solver_.nodes()), fmt::join(stages, " "));
  }

  const Options& options_;
  const SolvingOptions& solving_;
  Console& console_;
  std::optional<SavedFindings> saved_;
  Solver solver_;
  std::atomic<bool> has_lost_a_file_ = false;
  std::uint64_t rows_ = 0;
  std::uint64_t answered_ = 0;
  std::uint64_t expired_ = 0;
  std::uint64_t agreed_ = 0;
};

}  // namespace

void run_solving(const Options& options, Console& console) {
  console.add_remedies({{kCannotResume, "; leave out --resume to start afresh"},
                        {kResumeNeedsFiles, "--resume", "resuming"},
                        {checkpoint::kOtherJob, "; name another file, or remove that one"}});
  SolvingRun(options, console).run();
}

}  // namespace fourfold::core::amazons
