#include "plumbing/cli/machine_options.hpp"

#include <algorithm>
#include <cstdlib>

#include "plumbing/cli/values.hpp"
#include "plumbing/system/finished_work.hpp"
#include "plumbing/system/launcher.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

/// The variable is a list, with a number for each level of nesting. OpenMP warns of a bad one.
std::optional<int> threads_from_environment() {
  const char* variable = std::getenv("OMP_NUM_THREADS");
  const std::string_view list = variable != nullptr ? variable : "";
  const int threads = parse_number<int>(trim(list.substr(0, list.find(',')))).value_or(0);
  return threads > 0 ? std::optional(std::min(threads, kMostThreads)) : std::nullopt;
}

}  // namespace

void MachineOptions::add_to(CommandLine& command_line, Console& console) {
  command_line.group("The machine");
  command_line.option(
      "--threads", "N", "Threads to use; default: OMP_NUM_THREADS, or the usable cores",
      [this](const std::string& text) { threads_ = parse_int(text, 1, kMostThreads); });
  command_line.option("--memory", "SIZE", "Most memory for tables and caches, such as 512M or 8G",
                      [this](const std::string& text) { memory_ = parse_size(text); });
  command_line.flag("-q,--quiet", "Show no progress and no notes",
                    [&console] { console.set_quiet(); });
  command_line.flag("--force", "Let an output replace a book, part, proof, strategy or checkpoint",
                    [] { work_guard().is_on = false; });
  console.add_remedies({{kFinishedWork, "; name another file, or give --force"}});
  command_line.send_notes_to([&console](const std::string& text) { console.note(text); });
}

MachineOptions::Share MachineOptions::share() const {
  if (share_) return *share_;
  const Launch launch = find_launch();
  return {launch.on_this_machine, launch.share_of_cores()};
}

int MachineOptions::threads() const {
  if (threads_) return *threads_;
  if (const auto asked = threads_from_environment()) return *asked;
  return share().cores;
}

std::size_t MachineOptions::memory() const {
  if (!memory_) return default_memory(threads(), share().processes);
  require_memory("--memory", *memory_);
  return *memory_;
}

}  // namespace fourfold::core
