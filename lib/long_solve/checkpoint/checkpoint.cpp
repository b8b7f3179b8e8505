#include "long_solve/checkpoint/checkpoint.hpp"

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core::checkpoint {
namespace {

// The pause between saves is a share of the time so far, within limits. A slow disk lengthens it.
constexpr double kShareAtRisk = 0.04;
constexpr double kShortestPause = 0.1;
constexpr double kLongestPause = 30;
constexpr double kPausePerSavingTime = 25;

/// The output need not exist yet.
void require_apart(const std::string& checkpoint, const std::string& output) {
  namespace fs = std::filesystem;
  const fs::path rows = output.empty() || output == "-" ? "/dev/stdout" : output;
  if (std::error_code error;
      checkpoint == "-" || fs::weakly_canonical(fs::absolute(checkpoint), error) ==
                               fs::weakly_canonical(fs::absolute(rows), error))
    throw InputError(printable(checkpoint) + " is both the checkpoint and the output");
}

/// Nothing if there is no work, or none of this job and it may be replaced.
std::optional<Snapshot> read_file(const std::string& path, const std::string& job,
                                  const Resumable& solver) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  const FileContents file(path);
  if (file.bytes().empty()) return std::nullopt;
  try {
    return naming_damage(file.name(), "checkpoint", [&] {
      Snapshot saved = Snapshot::decode(file.bytes());
      if (saved.job != job) {
        throw InputError(fmt::format("{} is the checkpoint of another job: {}; this one is {}",
                                     file.name(), printable(saved.job), printable(job)),
                         kOtherJob);
      }
      const auto is_possible = [&](const auto& item) { return solver.is_possible(item.test); };
      if (!std::all_of(saved.results.begin(), saved.results.end(), is_possible) ||
          !std::all_of(saved.open.begin(), saved.open.end(), is_possible))
        throw FormatError("a position or a score in it is impossible");
      return saved;
    });
  } catch (const CausedError&) {
    if (work_guard().is_on) throw;
    return std::nullopt;
  }
}

}  // namespace

Checkpoint::Checkpoint(Setup setup, Resumable& solver)
    : setup_(std::move(setup)), solver_(solver), next_save_(kShortestPause) {
  if (setup_.path.empty()) return;
  refuse_as_output(setup_.path, setup_.job.inputs);
  require_apart(setup_.path, setup_.output);
  draft_.emplace(setup_.path, Earlier::kOwnWork);
  earlier_.job = setup_.job.for_checkpoint();
  const std::optional<Snapshot> saved = read_file(setup_.path, earlier_.job, solver_);
  if (!saved) return;
  const std::string name = printable(setup_.path);
  if (saved->solver_version == setup_.solver_version) {
    for (const Result& result : saved->results) solver_.learn(result);
  } else {
    setup_.note(audit(name, saved->results, solver_, setup_.threads, setup_.observer));
  }
  solver_.reopen(saved->open);
  earlier_ = {saved->job, saved->milliseconds, saved->nodes};
  results_at_start_ = solver_.snapshot().results.size();
  if (saved->nodes == 0) return;
  setup_.note(fmt::format("continuing from {}, after {} nodes in {}", name, saved->nodes,
                          describe_duration(seconds_of_earlier_runs())));
}

void Checkpoint::save_if_due() {
  const double start = watch_.seconds();
  if (start < next_save_) return;
  save(false, false);
  const double now = watch_.seconds();
  next_save_ = now + std::clamp(std::max(now * kShareAtRisk, (now - start) * kPausePerSavingTime),
                                kShortestPause, kLongestPause);
}

void Checkpoint::save_on_failure(const std::function<void()>& work) try {
  work();
} catch (const std::exception&) {
  try {
    save(false, true);
  } catch (const FileError&) {
    // The first failure is the one to report, and the last checkpoint is still whole.
  }
  throw;
} catch (...) {
  save(false, true);
  throw;
}

void Checkpoint::finish(std::uint64_t answered, std::uint64_t limits_expired) {
  // A command that only met a typing error leaves no file, which would refuse the corrected one.
  if (setup_.path.empty() || answered == 0) return;
  save(true, limits_expired > 0);
  if (limits_expired > 0 && solver_.snapshot().results.size() == results_at_start_)
    setup_.note("this run proved nothing that is worth saving, so the next needs a higher limit");
}

void Checkpoint::save(bool always, bool says_so) {
  if (setup_.path.empty()) return;
  Snapshot now = solver_.snapshot();
  const std::uint64_t nodes = now.nodes;
  if (always || nodes != nodes_saved_) {
    now.job = earlier_.job;
    now.milliseconds = earlier_.milliseconds + static_cast<std::uint64_t>(1e3 * watch_.seconds());
    now.nodes += earlier_.nodes;
    now.solver_version = setup_.solver_version;
    // After a failure the draft may hold anything, so it is never used twice.
    try {
      if (!draft_) draft_.emplace(setup_.path, Earlier::kOwnWork);
      draft_->write(now.encode());
      draft_->commit();
    } catch (...) {
      draft_.reset();
      throw;
    }
    draft_.emplace(setup_.path, Earlier::kOwnWork);
    nodes_saved_ = nodes;
  }
  if (!says_so || (!always && nodes == 0)) return;
  setup_.note(fmt::format("the search so far is saved in {}; the same command continues it",
                          printable(setup_.path)));
}

}  // namespace fourfold::core::checkpoint
