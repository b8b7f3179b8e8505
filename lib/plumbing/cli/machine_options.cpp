#include "plumbing/cli/machine_options.hpp"

#include "plumbing/base/parsing.hpp"
#include "plumbing/system/launcher.hpp"
#include "plumbing/system/machine.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {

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

int MachineOptions::threads() const {
  if (threads_) return *threads_;
  // The variable is a list, with a number for each level of nesting. OpenMP warns of a bad one.
  const std::string_view list = environment("OMP_NUM_THREADS");
  if (const auto asked = parse_number<int>(trim(list.substr(0, list.find(',')))); asked > 0)
    return std::min(*asked, kMostThreads);
  return cores_.value_or(find_launch().share_of_cores());
}

std::size_t MachineOptions::memory() const {
  if (!memory_)
    return default_memory(threads(), processes_.value_or(find_launch().on_this_machine));
  require_memory("--memory", *memory_);
  return *memory_;
}

}  // namespace fourfold::core
