#include "plumbing/jobs/parallel.hpp"

#include <algorithm>
#include <future>
#include <vector>

#include "plumbing/system/machine.hpp"

namespace fourfold::core {

void for_each_index(std::string_view stage, std::size_t count, int threads,
                    const Observer& observer,
                    const std::function<void(std::size_t index, const ThreadContext&)>& work,
                    const std::function<bool(const ThreadContext&)>& help) {
  Batch batch{.threads = count > 1 || help ? threads : 1, .most_slots = count + 1};
  std::vector<std::size_t> indices(batch.slots());
  std::size_t next = 0;
  std::size_t done = 0;
  batch.read = [&](std::size_t slot, auto /*wait*/) {
    if (next == count) return Arrival::kEnded;
    indices[slot] = next++;
    return Arrival::kReady;
  };
  batch.work = [&](std::size_t slot, const ThreadContext& context) {
    work(indices[slot], context);
  };
  batch.write = [&](std::size_t /*slot*/) { ++done; };
  batch.tick = [&] { observer({stage, done, count}); };
  if (help) batch.help = help;
  batch.run();
}

void for_each_range(std::string_view stage, std::size_t count, std::size_t grain, int threads,
                    const Observer& observer,
                    const std::function<void(std::size_t first, std::size_t end)>& work) {
  for_each_index(
      stage, (count + grain - 1) / grain, threads,
      [&](const Progress& runs) {
        observer({stage, std::min<std::uint64_t>(runs.done * grain, count), count});
      },
      [&](std::size_t run, const ThreadContext& /*context*/) {
        work(run * grain, std::min((run + 1) * grain, count));
      });
}

void run_on_threads(int threads, const std::function<void(int thread)>& work) {
  const UnboundThread unbound;
  std::vector<std::future<void>> others;
  for (int thread = 1; thread < threads; ++thread)
    others.push_back(std::async(std::launch::async, work, thread));
  work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace fourfold::core
