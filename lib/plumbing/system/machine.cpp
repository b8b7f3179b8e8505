#include "plumbing/system/machine.hpp"

#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <vector>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

namespace fs = std::filesystem;

/// This process's control group and those above it, since a limit may be set on any of them.
std::vector<fs::path> control_groups(const std::string& controller) {
  const fs::path root = "/sys/fs/cgroup";
  std::vector<fs::path> groups{root, root / controller};
  std::ifstream membership("/proc/self/cgroup");
  for (std::string line; std::getline(membership, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":" + controller) == std::string::npos) continue;
    fs::path group = unified ? root : root / controller;
    for (const auto& part : fs::path(line.substr(line.rfind(':') + 1)).relative_path()) {
      groups.push_back(group /= part);
    }
  }
  return groups;
}

/// The numbers that a file starts with; zeros where it is missing or says "max".
std::array<double, 2> read_limit(const fs::path& path) {
  std::array<double, 2> numbers{};
  std::ifstream(path) >> numbers[0] >> numbers[1];
  return numbers;
}

double cores_allowed() {
  double cores = kMostThreads;
  for (const auto& group : control_groups("cpu")) {
    auto [quota, period] = read_limit(group / "cpu.max");
    if (quota <= 0) {
      quota = read_limit(group / "cpu.cfs_quota_us")[0];
      period = read_limit(group / "cpu.cfs_period_us")[0];
    }
    if (quota > 0 && period > 0) cores = std::min(cores, std::ceil(quota / period));
  }
  return cores;
}

std::size_t memory_allowed() {
  double bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto& group : control_groups("memory")) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      if (const double limit = read_limit(group / name)[0]; limit > 0) {
        bytes = std::min(bytes, limit);
      }
    }
  }
  return static_cast<std::size_t>(bytes);
}

void bind_to_places(int first, int end) {
  std::vector<cpu_set_t> cores(kMostThreads / CPU_SETSIZE);
  const std::size_t bytes = cores.size() * sizeof(cpu_set_t);
  for (int place = first; place < end; ++place) {
    std::vector<int> numbers(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, numbers.data());
    for (const int number : numbers) CPU_SET_S(number, bytes, cores.data());
  }
  sched_setaffinity(0, bytes, cores.data());
}

}  // namespace

UnboundThread::UnboundThread()
    : place_(omp_get_proc_bind() == omp_proc_bind_false ? -1 : omp_get_place_num()) {
  if (place_ >= 0) bind_to_places(0, omp_get_num_places());
}

UnboundThread::~UnboundThread() {
  if (place_ >= 0) bind_to_places(place_, place_ + 1);
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

int usable_cores() {
  static const double quota = cores_allowed();
  return static_cast<int>(std::min<double>(omp_get_num_procs(), quota));
}

std::size_t usable_memory() {
  static const std::size_t bytes = memory_allowed();
  return bytes;
}

void require_memory(std::string_view setting, std::size_t bytes) {
  const std::size_t usable = usable_memory();
  if (bytes <= usable) return;
  throw MemoryError(fmt::format("{} asks for {}, but there is only {}", setting,
                                describe_size(static_cast<double>(bytes)),
                                describe_size(static_cast<double>(usable))));
}

std::size_t default_memory(int threads, int processes) {
  return std::min(std::max(960 * kMiB, 128 * kMiB * threads), usable_memory() / 4 / processes);
}

std::string describe_size(double bytes) {
  if (bytes < kKiB) return fmt::format("{:.0f} bytes", bytes);
  for (const char* unit : {"KiB", "MiB", "GiB"}) {
    bytes /= kKiB;
    if (bytes < kKiB) return fmt::format("{:.1f} {}", bytes, unit);
  }
  return fmt::format("{:.1f} TiB", bytes / kKiB);
}

}  // namespace fourfold::core
