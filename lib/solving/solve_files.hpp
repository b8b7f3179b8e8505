#pragma once

// All that `solve` does between its flags and its messages.

#include "files/records/inputs.hpp"
#include "game/notation/cell_layout.hpp"
#include "plumbing/jobs/job_description.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {

constexpr Cause kCanResume{"can resume"};

/// What is asked of each position, and how the answers are written.
struct SolveRequest {
  Question question;
  Shard shard;
  bool reviews = false;  ///< Each row is a game, and the question is about each of its positions.
  bool is_one_game = false;  ///< Its review is text, and needs no heading.

  std::vector<Field> fields;  ///< Empty for the usual ones.
  bool fields_are_given = false;
  OutputFormat format = OutputFormat::kText;
  std::string output;  ///< Empty or `-` for standard output.
  bool resume = false;
  bool show = false;     ///< Draw the boards.
  bool as_pons = false;  ///< Read standard input, and answer, as Pons's solver does.
  NamedLayout array_layout;
  bool adds_mirrors = false;

  /// Fills in the usual fields, and has the question ask for what they need. Throws InputError.
  void complete();
  /// Whether a limit may leave a score unknown.
  [[nodiscard]] bool is_limited() const { return question.max_depth || question.has_budget(); }
  [[nodiscard]] bool has(Field field) const {
    return std::count(fields.begin(), fields.end(), field) > 0;
  }
};

/// How rows get their answers, if not simply from the solver's own threads.
struct RowWorkers {
  int threads = 1;
  std::function<Answer(const Position&, const ThreadContext&)> answer;
  std::function<bool(const ThreadContext&)> help;  ///< As in a Batch.
  std::shared_ptr<RowFormat> format;               ///< For answers that are no scores.
};

struct SolveEvents {
  std::function<void(const Problem&)> notify;
  std::function<void(const Record&)> on_refused;
  Observer on_progress;
  std::function<void()> on_waiting_for_input;
  std::function<void(File& output)> before_writing;
};

struct RowTotals {
  std::uint64_t rows = 0;      ///< With those that were refused, or that an earlier run has left.
  std::uint64_t answered = 0;  ///< Positions, of which a game has many.
  std::uint64_t limits_expired = 0;
  std::uint64_t nodes = 0;   ///< Of the threads that the rows were given to.
  bool is_in_doubt = false;  ///< The last row says that the others may have been misread.
};

/// Answers the inputs in order, in memory that does not grow with them. `job` describes all this to
/// a later run that resumes the output.
RowTotals solve_files(Solver& solver, Inputs& inputs, const SolveRequest& request,
                      const JobDescription& job, const SolveEvents& events,
                      const std::optional<RowWorkers>& workers = std::nullopt);

}  // namespace fourfold::core
