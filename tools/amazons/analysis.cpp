#include "amazons/notation/position_files.hpp"
#include "amazons/view/analysis_text.hpp"
#include "commands.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core::amazons {
namespace {

struct Job : SourcedEntry {
  Analysis analysis;
};

}  // namespace

PositionFiles open_positions(const Options& options, Console& console,
                             std::function<void()> on_lost_file) {
  return {options.positions,
          options.arguments,
          options.start(),
          {[&console, told = std::move(on_lost_file)](const FileError& error) {
             console.fail(kExitFileError, error.what());
             told();
           },
           [&console] { console.note("waiting for positions, such as: d1-d7/g7 g10-g8/d8"); },
           Console::throw_if_interrupted}};
}

void run_analysis(const Options& options, Console& console) {
  refuse_as_output("-", options.arguments);
  PositionFiles jobs = open_positions(options, console);
  // With fewer positions than threads, each gets several.
  Batch batch{.threads = std::max(jobs.count_up_to(options.machine.threads()), 1)};
  std::vector<Engine> engines;
  while (std::ssize(engines) < batch.threads) engines.push_back(options.engine(batch.threads));
  std::vector<Job> slots(batch.slots());
  File output = File::standard_output();
  std::uint64_t done = 0;

  batch.read = [&](std::size_t slot, Wait wait) { return jobs.next(slots[slot], wait); };
  batch.work = [&](std::size_t slot, const ThreadContext& context) {
    Job& job = slots[slot];
    Limits limits = options.limits();
    limits.heartbeat = context.heartbeat;
    if (job.entry.error.empty())
      job.analysis = engines[context.thread].analyse(job.entry.state, limits);
  };
  batch.write = [&](std::size_t slot) {
    const Job& job = slots[slot];
    ++done;
    if (!job.entry.error.empty())
      console.complain(kExitRefused,
                       fmt::format("{}:{}: {}", job.source, job.entry.line, job.entry.error));
    console.deliver(output, (options.as_jsonl ? analysis_as_json : analysis_as_text)(
                                job.source, job.entry, job.analysis));
  };
  batch.tick = [&] { console.show({"analysing", done, 0}); };
  batch.rest = [&] { console.rest(); };
  batch.run();
}

}  // namespace fourfold::core::amazons
