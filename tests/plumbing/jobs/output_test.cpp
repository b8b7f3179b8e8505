#include "plumbing/jobs/output.hpp"

#include <cerrno>

#include "plumbing/system/disk.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

/// While it lives, every write fails.
struct FullDisk final : Disk {
  Disk* real = std::exchange(in_use(), this);
  ~FullDisk() override { in_use() = real; }

  ssize_t write(int /*descriptor*/, std::string_view /*bytes*/) override {
    errno = ENOSPC;
    return -1;
  }
};

TEST_CASE("no row follows one that was lost, even if the disk recovers", "[jobs]") {
  const ScratchFolder folder;
  Output output({.path = folder / "out"});
  output.write("1\n");
  {
    const FullDisk disk;
    CHECK_MENTIONS(complaint<FileError>([&] { output.write("2\n"); }), "No space");
  }
  output.write("3\n");
  CHECK(read_file(folder / "out") == "1\n");
}

}  // namespace
}  // namespace fourfold::core
