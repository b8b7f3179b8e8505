#include "files/streams/zip_archive.hpp"

#include <unzip.h>

#include <array>

#include "plumbing/base/bytes.hpp"

namespace fourfold::core {
namespace {

/// One member, through a minizip handle of its own.
class MemberBytes final : public ByteSource {
 public:
  explicit MemberBytes(StoredBytes archive) : archive_(std::move(archive)) {
    zlib_filefunc64_def calls{
        .zopen64_file = [](void* self, const void*, int) { return self; },
        .zread_file = [](void* self, void*, void* out,
                         uLong count) { return static_cast<MemberBytes*>(self)->copy(out, count); },
        .ztell64_file = [](void* self, void*) -> ZPOS64_T {
          return static_cast<MemberBytes*>(self)->offset_;
        },
        .zseek64_file =
            [](void* self, void*, ZPOS64_T offset, int from) {
              return static_cast<MemberBytes*>(self)->seek(offset, from);
            },
        .zclose_file = [](void*, void*) { return 0; },
        .zerror_file = [](void*, void*) { return 0; },
        .opaque = this};
    zip_.reset(unzOpen2_64("", &calls));
    check(zip_ ? UNZ_OK : UNZ_BADZIPFILE);
  }

  /// The member's name; nothing if there are not so many.
  std::optional<std::string> open(std::size_t index) {
    for (; index > 0; --index) {
      const int status = unzGoToNextFile(zip_.get());
      if (status == UNZ_END_OF_LIST_OF_FILE) return std::nullopt;
      check(status);
    }
    std::array<char, 256> name{};
    check(unzGetCurrentFileInfo64(zip_.get(), nullptr, name.data(), name.size() - 1, nullptr, 0,
                                  nullptr, 0));
    check(unzOpenCurrentFile(zip_.get()));
    return name.data();
  }

  Arrival read(std::string& buffer, Wait /*wait*/) override {
    std::array<char, 64 * kKiB> chunk;
    const int count = unzReadCurrentFile(zip_.get(), chunk.data(), chunk.size());
    check(count);
    buffer.append(chunk.data(), count);
    if (count == 0) check(unzCloseCurrentFile(zip_.get()));  // This compares the checksum.
    return count > 0 ? Arrival::kReady : Arrival::kEnded;
  }

 private:
  static void check(int status) {
    if (status < 0) throw FormatError("its zip data is damaged or cut short");
  }

  uLong copy(void* out, uLong count) noexcept {
    std::string bytes;
    try {
      archive_.read(offset_, count, bytes);
    } catch (const std::exception&) {
      return 0;  // No exception may pass through the library, which reports the short read.
    }
    offset_ += bytes.size();
    return bytes.copy(static_cast<char*>(out), count);
  }

  long seek(std::uint64_t offset, int from) {
    offset_ = offset + (from == ZLIB_FILEFUNC_SEEK_END   ? archive_.size
                        : from == ZLIB_FILEFUNC_SEEK_CUR ? offset_
                                                         : 0);
    return offset_ <= archive_.size ? 0 : -1;
  }

  StoredBytes archive_;
  std::uint64_t offset_ = 0;
  std::unique_ptr<void, decltype(&unzClose)> zip_{nullptr, unzClose};
};

}  // namespace

std::vector<ZipMember> open_zip_members(const StoredBytes& archive, std::size_t most) {
  std::vector<ZipMember> members;
  while (members.size() < most) {
    auto bytes = std::make_unique<MemberBytes>(archive);
    const auto name = bytes->open(members.size());
    if (!name) break;
    members.push_back({*name, std::move(bytes)});
  }
  return members;
}

}  // namespace fourfold::core
