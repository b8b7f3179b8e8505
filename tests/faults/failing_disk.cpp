// Linked into a tool, this makes one of its calls to the disk go wrong. FOURFOLD_FAULT is "N KIND":
// the call's number from 1, and one of these kinds.
//
//   error  The call fails.
//   short  A write takes only some of its bytes.
//   full   The same, and every later write fails.
//   crash  The machine stops before the call, and all that was not synced is lost.
//   torn   The same, but some of that has reached the disk, in no order. N seeds the choice.
//
// If there are fewer calls, a crash comes after the tool's end and keeps its exit code. The disk is
// the working folder.

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <mutex>
#include <sstream>

#include "plumbing/base/random.hpp"
#include "plumbing/system/disk.hpp"

namespace fourfold::core {
namespace {

using Names = std::map<std::string, ino_t>;

/// What a power cut would leave of the working folder.
class SyncedFolder {
 public:
  SyncedFolder() : names_(list()) {
    for (const auto& [name, file] : names_) synced_[file] = bytes_of(file);
  }

  void note_sync(int descriptor) {
    const Names names = list();
    struct stat status {};
    fstat(descriptor, &status);
    if (S_ISDIR(status.st_mode)) names_ = names;
    if (handles_.contains(status.st_ino)) synced_[status.st_ino] = bytes_of(status.st_ino);
  }

  /// `survives` decides for each change that was not synced.
  void cut_power(const std::function<bool()>& survives) {
    Names left = names_;
    const Names latest = list();
    for (const auto& [name, file] : names_) {
      if (!latest.contains(name) && survives()) left.erase(name);
    }
    for (const auto& [name, file] : latest) {
      if (survives()) left[name] = file;
      std::filesystem::remove(name);
    }
    for (const auto& [name, file] : left)
      std::ofstream(name, std::ios::binary) << remains_of(file, survives);
  }

 private:
  /// Each file is held open, so that its bytes outlast its name and no other gets its number.
  Names list() {
    Names names;
    for (const auto& entry : std::filesystem::directory_iterator(".")) {
      struct stat status {};
      stat(entry.path().c_str(), &status);
      names[entry.path()] = status.st_ino;
      handles_.try_emplace(status.st_ino, entry.path(), std::ios::binary);
    }
    return names;
  }

  std::string bytes_of(ino_t file) {
    std::ostringstream bytes;
    bytes << handles_.at(file).seekg(0).rdbuf();
    return bytes.str();
  }

  std::string remains_of(ino_t file, const std::function<bool()>& survives) {
    const std::string& synced = synced_[file];
    std::string latest = bytes_of(file);
    if (!survives()) return synced;
    const std::size_t size = latest.size();
    const auto same = std::mismatch(latest.begin(), latest.end(), synced.begin(), synced.end());
    if (!survives()) latest.resize(size - (latest.end() - same.first) / 2);
    if (survives()) latest.resize(size);  // The length may arrive without the bytes.
    return latest;
  }

  std::map<ino_t, std::ifstream> handles_;
  std::map<ino_t, std::string> synced_;
  Names names_;
};

class FailingDisk final : public Disk {
 public:
  FailingDisk() {
    const char* fault = std::getenv("FOURFOLD_FAULT");
    std::istringstream(fault != nullptr ? fault : "") >> failing_call_ >> kind_;
    in_use() = this;
  }
  ~FailingDisk() override {
    if (calls_ < failing_call_ && is_crash()) cut_power();
  }

  int open(const std::string& path, int flags) override {
    return fails("open") ? -1 : Disk::open(path, flags);
  }
  ssize_t write(int descriptor, std::string_view bytes) override {
    const std::lock_guard lock(mutex_);
    if (kind_ == "full" && calls_ >= failing_call_) {
      errno = ENOSPC;
      return -1;
    }
    if (!fails("write")) return Disk::write(descriptor, bytes);
    return kind_ == "error" ? -1 : Disk::write(descriptor, bytes.substr(0, (bytes.size() + 1) / 2));
  }
  int truncate(int descriptor, std::uint64_t size) override {
    return fails("truncate") ? -1 : Disk::truncate(descriptor, size);
  }
  int sync(int descriptor) override {
    const std::lock_guard lock(mutex_);
    if (fails("sync")) return -1;
    folder_.note_sync(descriptor);
    return 0;
  }
  int rename(const std::string& from, const std::string& to) override {
    return fails("rename") ? -1 : Disk::rename(from, to);
  }

 private:
  [[nodiscard]] bool is_crash() const { return kind_ == "crash" || kind_ == "torn"; }

  void cut_power() {
    Random random(failing_call_);
    folder_.cut_power([&] { return kind_ == "torn" && random.below(3) > 0; });
  }

  bool fails(const char* call) {
    const std::lock_guard lock(mutex_);
    if (++calls_ != failing_call_) return false;
    std::cerr << "injected: " << call << '\n';
    if (is_crash()) {
      cut_power();
      _exit(137);
    }
    errno = EIO;
    return true;
  }

  std::recursive_mutex mutex_;
  SyncedFolder folder_;
  int calls_ = 0;
  int failing_call_ = 0;
  std::string kind_;
};

FailingDisk failing_disk;

}  // namespace
}  // namespace fourfold::core
