#include <fmt/core.h>

#include <deque>

#include "amazons/view/analysis_text.hpp"
#include "commands.hpp"
#include "support/error.hpp"

namespace fourfold::amazons {
namespace {

struct Job {
  std::string source;
  PositionEntry entry;
  Analysis analysis;
};

/// The positions of the command line, and then those of the files.
class Jobs {
 public:
  Jobs(const Options& options, Console& console)
      : start_(options.start()),
        console_(console),
        paths_(options.arguments.begin(), options.arguments.end()) {
    std::string given;
    for (const std::string& position : options.positions)
      given += (position.empty() ? "start" : position) + '\n';
    if (given.empty() && paths_.empty()) paths_.emplace_back("-");
    reader_.emplace(bytes_of(given), start_);
  }

  /// Reads up to `most` jobs ahead. Returns their number if that is all there are, or else `most`.
  int count_up_to(int most) {
    Arrival arrival = Arrival::kReady;
    for (Job job; std::ssize(ahead_) < most && (arrival = read(job, Wait{50})) == Arrival::kReady;)
      ahead_.push_back(job);
    return arrival == Arrival::kEnded ? static_cast<int>(ahead_.size()) : most;
  }

  Arrival next(Job& job, Wait wait) {
    if (ahead_.empty()) return read(job, wait);
    job = ahead_.front();
    ahead_.pop_front();
    return Arrival::kReady;
  }

 private:
  Arrival read(Job& job, Wait wait) {
    while (reader_ || !paths_.empty()) {
      try {
        if (!reader_) open_next();
        job.source = file_ ? file_->name() : "<argument>";
        if (const Arrival arrival = reader_->next(job.entry, wait); arrival != Arrival::kEnded)
          return arrival;
      } catch (const FileError& error) {
        console_.fail(kExitFileError, error.what());
      }
      reader_.reset();
    }
    return Arrival::kEnded;
  }

  void open_next() {
    const std::string path = paths_.front();
    paths_.pop_front();
    file_.emplace(File::open_to_read(path));
    if (file_->is_terminal()) console_.note("waiting for positions, such as: d1-d7/g7 g10-g8/d8");
    reader_.emplace(text_of(bytes_of(*file_), file_->name()), start_,
                    Console::throw_if_interrupted);
  }

  State start_;
  Console& console_;
  std::deque<std::string> paths_;
  std::optional<File> file_;
  std::optional<PositionReader> reader_;
  std::deque<Job> ahead_;
};

}  // namespace

void run_analysis(const Options& options, Console& console) {
  Jobs jobs(options, console);
  // With fewer positions than threads, each gets several.
  Batch batch{.threads = std::max(jobs.count_up_to(options.machine.threads()), 1)};
  std::vector<Engine> engines;
  while (std::ssize(engines) < batch.threads) engines.push_back(options.engine(batch.threads));
  std::vector<Job> slots(batch.slots());
  File output = File::standard_output();
  std::uint64_t done = 0;

  batch.read = [&](std::size_t slot, Wait wait) { return jobs.next(slots[slot], wait); };
  batch.work = [&](std::size_t slot, const Seat& seat) {
    Job& job = slots[slot];
    Limits limits = options.limits(1);
    limits.heartbeat = seat.heartbeat;
    if (job.entry.error.empty())
      job.analysis = engines[seat.thread].analyse(job.entry.state, limits);
  };
  batch.write = [&](std::size_t slot) {
    const Job& job = slots[slot];
    ++done;
    if (!job.entry.error.empty())
      console.complain(kExitRefused,
                       fmt::format("{}:{}: {}", job.source, job.entry.line, job.entry.error));
    console.clear_progress();
    output.write((options.as_jsonl ? analysis_as_json : analysis_as_text)(job.source, job.entry,
                                                                          job.analysis));
  };
  batch.tick = [&] { console.show({"analysing", done, 0}); };
  batch.rest = [&] { console.rest(); };
  batch.run();
}

}  // namespace fourfold::amazons
