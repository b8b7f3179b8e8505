#include "plumbing/system/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/disk.hpp"
#include "plumbing/system/machine.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

namespace fs = std::filesystem;

std::function<void(const std::string&)> lock_warning;
std::atomic<bool> has_warned_of_locks = false;

File open_file(const std::string& path, int flags, std::string_view action,
               const std::string& name) {
  std::string shown = printable(name);
  File file(Disk::in_use()->open(path, flags), std::move(shown));
  if (file.descriptor() < 0) file.fail(action);
  return file;
}

/// A copy, so that closing it leaves the stream open.
File standard_stream(int descriptor, std::string name) {
  return {fcntl(descriptor, F_DUPFD_CLOEXEC, 3), std::move(name)};
}

struct stat status_of(const File& file) {
  struct stat status {};
  if (fstat(file.descriptor(), &status) != 0) file.fail("examine");
  return status;
}

/// The file that a path leads to, so that a symbolic link stays one.
fs::path replaceable_target(const std::string& path, Earlier earlier) {
  if (earlier == Earlier::kNoWork) refuse_to_replace_work(path);
  std::error_code error;
  const auto status = fs::status(path, error);
  if (!fs::exists(status)) return path;
  if (!fs::is_regular_file(status)) {
    throw FileError(fmt::format("{}: cannot write: it is not a regular file", printable(path)));
  }
  if (access(path.c_str(), W_OK) != 0) {
    throw FileError(fmt::format("{}: cannot write: it is read-only", printable(path)));
  }
  return fs::canonical(path);
}

}  // namespace

File File::open_to_read(const std::string& path) {
  return path == "-" ? standard_stream(STDIN_FILENO, "<stdin>")
                     : open_file(path, O_RDONLY, "read", path);
}

File File::open_to_append(const std::string& path, Earlier earlier) {
  if (earlier != Earlier::kOwnWork) refuse_to_replace_work(path);
  return open_file(path, O_WRONLY | O_CREAT | O_APPEND, "write", path);
}

File File::open_scratch(const std::string& beside) {
  std::string path = beside + ".XXXXXX";
  File file(mkostemp(path.data(), O_CLOEXEC), beside);
  if (file.descriptor_ < 0) file.fail("write");
  unlink(path.c_str());
  return file;
}

File File::standard_output() { return standard_stream(STDOUT_FILENO, "<stdout>"); }

bool File::is_regular() const { return S_ISREG(status_of(*this).st_mode); }
bool File::is_terminal() const { return isatty(descriptor_) != 0; }
bool File::shows_colour() const { return is_terminal() && environment("NO_COLOR").empty(); }
std::uint64_t File::size() const { return status_of(*this).st_size; }

bool File::read_some(std::string& buffer) {
  std::array<char, 64 * kKiB> chunk;
  while (true) {
    const ssize_t count = read(descriptor_, chunk.data(), chunk.size());
    if (count >= 0) {
      buffer.append(chunk.data(), count);
      return count > 0;
    }
    if (errno != EINTR) fail("read");
  }
}

std::uint64_t File::tell() const {
  const off_t offset = lseek(descriptor_, 0, SEEK_CUR);
  if (offset < 0) fail("seek");
  return offset;
}

void File::seek(std::uint64_t offset) {
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail("seek");
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = Disk::in_use()->write(descriptor_, bytes);
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd room{descriptor_, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      fail("write");
    }
  }
}

void File::truncate(std::uint64_t size) {
  if (Disk::in_use()->truncate(descriptor_, size) != 0) fail("write");
}

void File::sync() {
  if (Disk::in_use()->sync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::lock() {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  if (errno == EWOULDBLOCK) throw FileError(fmt::format("{}: another run is writing it", name_));
  if (lock_warning && !has_warned_of_locks.exchange(true))
    lock_warning(name_ + ": it cannot be locked here, so see that no other run writes it");
}

void File::warn_of_missing_locks(std::function<void(const std::string&)> warn) {
  lock_warning = std::move(warn);
}

void File::close() {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

void File::fail(std::string_view action) const {
  throw FileError(
      fmt::format("{}: cannot {}: {}", name_, action, std::generic_category().message(errno)),
      kCallFailed);
}

FileContents::FileContents(const std::string& path) {
  File file = File::open_to_read(path);
  name_ = file.name();
  if (const std::uint64_t size = file.is_regular() ? file.size() : 0; size > 0) {
    void* mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
    if (mapping == MAP_FAILED) file.fail("read");
    mapping_ = mapping;
    bytes_ = {static_cast<const char*>(mapping), size};
    return;
  }
  while (file.read_some(copy_)) {
    if (copy_.size() > kGiB)
      throw FileError(name_ + ": over 1 GiB is too much to take from a pipe");
  }
  bytes_ = copy_;
}

FileContents::FileContents(std::string name, std::string bytes)
    : name_(std::move(name)), copy_(std::move(bytes)), bytes_(copy_) {}

FileContents::~FileContents() {
  if (mapping_ != nullptr) munmap(mapping_, bytes_.size());
}

// The draft's name is fixed, so that what a killed run leaves is taken over by the next.
ReplacementFile::ReplacementFile(const std::string& path, Earlier earlier)
    : earlier_(earlier),
      target_(replaceable_target(path, earlier)),
      draft_path_(target_.string() + ".partial"),
      draft_(open_file(draft_path_, O_WRONLY | O_CREAT | O_NOFOLLOW, "write", path)) {
  draft_.lock();
  // Between the opening and the lock, another run may have made this draft its result.
  struct stat named {};
  if (stat(draft_path_.c_str(), &named) != 0 || named.st_ino != status_of(draft_).st_ino)
    throw FileError(draft_.name() + ": another run is writing it");
  draft_.truncate(0);
}

ReplacementFile::~ReplacementFile() {
  if (!committed_) unlink(draft_path_.c_str());
}

void ReplacementFile::require_space(std::uint64_t bytes) const {
  std::error_code error;
  const std::uintmax_t available = fs::space(draft_path_, error).available;
  if (!error && available < bytes) {
    throw FileError(fmt::format("{}: needs about {} of disk, but only {} is free", draft_.name(),
                                describe_size(static_cast<double>(bytes)),
                                describe_size(static_cast<double>(available))));
  }
}

void ReplacementFile::commit(std::string_view last_bytes) {
  write(last_bytes);
  if (earlier_ != Earlier::kOwnWork) refuse_to_replace_work(target_, draft_path_);
  draft_.sync();
  if (Disk::in_use()->rename(draft_path_, target_) != 0) draft_.fail("write");
  committed_ = true;
  sync_folder_of(target_);
}

void sync_folder_of(const fs::path& path) {
  const fs::path folder = fs::absolute(path).parent_path();
  // A folder may be writable without being readable.
  if (access(folder.c_str(), R_OK) == 0)
    open_file(folder, O_RDONLY | O_DIRECTORY, "write", folder).sync();
}

}  // namespace fourfold::core
