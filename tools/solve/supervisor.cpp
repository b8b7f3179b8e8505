#include "supervisor.hpp"

#include "game/search/solver_version.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

constexpr double kSecondsBetweenLooks = 0.1;
/// Among many positions, only one that takes so long gets the progress line for itself.
constexpr double kSecondsOfAHardPosition = 10;

checkpoint::Job checkpoint_job(const SolveOptions& options) {
  return {options.job().for_checkpoint(),
          [board = options.input.reading.dialect.board](const checkpoint::Test& test) {
            return is_possible(board, test);
          },
          kSolverVersion};
}

}  // namespace

Supervisor::Supervisor(const SolveOptions& options, TrackedSolver& tracked, Console& console)
    : options_(options),
      tracked_(tracked),
      console_(console),
      estimator_(options.question.query.weak) {
  if (options.checkpoint.empty()) return;
  std::vector<std::string> others = options.input.paths_to_read();
  others.insert(others.end(), options.books.begin(), options.books.end());
  refuse_as_output(options.checkpoint, others);
  checkpoint::require_apart(options.checkpoint, options.output);
  checkpoint::Work work = file_.emplace(options.checkpoint, checkpoint_job(options)).load();
  if (work.is_by_other_solver) {
    console.note(
        audit(printable(options.checkpoint), work, tracked.solver().options(), console.observer()));
  }
  earlier_results_ = work.results.size();
  tracked.resume(work);
  earlier_seconds_ = work.seconds;
  nodes_saved_ = work.nodes;
  if (work.nodes == 0) return;
  console.note(fmt::format("continuing from {}, after {} nodes in {}",
                           printable(options.checkpoint), work.nodes,
                           describe_duration(work.seconds)));
}

void Supervisor::show(const Progress& progress) {
  if (file_ && file_->is_due() && tracked_.tracker().nodes() != nodes_saved_) save();
  if (!console_.is_quiet() && since_look_.lap(kSecondsBetweenLooks))
    detail_ = describe_hardest_position(progress.total == 1);
  console_.show(progress, detail_);
}

RowTotals Supervisor::run(const std::function<RowTotals()>& job) {
  if (!file_) return job();
  RowTotals totals;
  try {
    totals = job();
  } catch (const Interrupted&) {
    if (tracked_.tracker().nodes() > 0) save_and_say_so();
    throw;
  } catch (const std::exception&) {
    try {
      if (tracked_.tracker().nodes() != nodes_saved_) save_and_say_so();
    } catch (const FileError&) {
      // The first failure is the one to report, and the last checkpoint is still whole.
    }
    throw;
  }
  // A command that only met a typing error leaves no file, which would refuse the corrected one.
  if (totals.limits_expired > 0) {
    save_and_say_so();
    if (tracked_.tracker().work().results.size() == earlier_results_)
      console_.note(
          "this run proved nothing that is worth saving, so the next needs a higher limit");
  } else if (totals.answered > 0) {
    save();
  }
  return totals;
}

void Supervisor::save() {
  file_->save([&] {
    checkpoint::Work work = tracked_.tracker().work();
    work.seconds = earlier_seconds_ + watch_.seconds();
    nodes_saved_ = work.nodes;
    return work;
  });
}

void Supervisor::save_and_say_so() {
  save();
  console_.note(fmt::format("the search so far is saved in {}; the same command continues it",
                            printable(options_.checkpoint)));
}

std::string Supervisor::describe_hardest_position(bool is_alone) {
  const auto goal = tracked_.tracker().hardest_goal();
  if (!goal) return "";
  const Outlook outlook = estimator_.look(tracked_.tracker(), *goal);
  if (outlook.nodes_per_second == 0 ||
      (!is_alone && outlook.seconds_watched < kSecondsOfAHardPosition))
    return "";
  const Question& question = options_.question;
  // Then the search may be of a later position, whose bounds would be taken for those of the row.
  const bool looks_ahead =
      question.wants_moves || question.wants_best || question.wants_line || options_.reviews;
  return fmt::format("{} {}, about {:.0f}% done, {} left",
                     looks_ahead           ? "one step: score"
                     : question.query.weak ? "outcome"
                                           : "score",
                     format_value({question.query.weak ? outlook.bounds.weak() : outlook.bounds}),
                     std::min(100 * outlook.share_done(), 99.0),
                     describe_duration(outlook.nodes_left / outlook.nodes_per_second));
}

}  // namespace fourfold::core
