#include "files/formats/zip.hpp"

#include <unzip.h>
#include <zip.h>

#include <array>

#include "plumbing/base/bytes.hpp"

namespace fourfold::core {
namespace {

/// A file as minizip sees it: bytes to read, or else a file to write.
struct ZipFile {
  StoredBytes input;
  File* output = nullptr;
  std::uint64_t offset = 0;
  std::exception_ptr failure = nullptr;  ///< No exception may pass through the library.

  static ZipFile& of(void* opaque) { return *static_cast<ZipFile*>(opaque); }

  template <class Bytes>
  static uLong transfer(void* opaque, void* /*stream*/, Bytes* bytes, uLong count) try {
    ZipFile& file = of(opaque);
    if constexpr (std::is_const_v<Bytes>) {
      file.output->seek(file.offset);
      file.output->write({static_cast<const char*>(bytes), count});
    } else {
      std::string read;
      file.input.read(file.offset, count, read);
      count = read.copy(static_cast<char*>(bytes), count);
    }
    file.offset += count;
    return count;
  } catch (...) {
    of(opaque).failure = std::current_exception();
    return 0;
  }

  static long seek(void* opaque, void* /*stream*/, ZPOS64_T offset, int from) {
    ZipFile& file = of(opaque);
    file.offset = offset + (from == ZLIB_FILEFUNC_SEEK_END   ? file.input.size
                            : from == ZLIB_FILEFUNC_SEEK_CUR ? file.offset
                                                             : 0);
    return file.output != nullptr || file.offset <= file.input.size ? 0 : -1;
  }

  zlib_filefunc64_def calls{
      .zopen64_file = [](void* opaque, const void*, int) { return opaque; },
      .zread_file = transfer<void>,
      .zwrite_file = transfer<const void>,
      .ztell64_file = [](void* opaque, void*) -> ZPOS64_T { return of(opaque).offset; },
      .zseek64_file = seek,
      .zclose_file = [](void*, void*) { return 0; },
      .zerror_file = [](void*, void*) { return 0; },
      .opaque = this};

  void check(int status) const {
    if (failure) std::rethrow_exception(failure);
    if (status < 0 && output != nullptr) throw std::bad_alloc();  // Nothing else can go wrong.
    if (status < 0) throw FormatError("its zip data is damaged or cut short");
  }
};

/// One member, through a minizip handle of its own.
class MemberBytes final : public ByteSource {
 public:
  explicit MemberBytes(StoredBytes archive)
      : file_{std::move(archive)}, zip_(unzOpen2_64("", &file_.calls), unzClose) {
    file_.check(zip_ ? UNZ_OK : UNZ_BADZIPFILE);
  }

  /// The member's name; nothing if there are not so many.
  std::optional<std::string> open(std::size_t index) {
    for (; index > 0; --index) {
      const int status = unzGoToNextFile(zip_.get());
      if (status == UNZ_END_OF_LIST_OF_FILE) return std::nullopt;
      file_.check(status);
    }
    std::array<char, 256> name{};
    file_.check(unzGetCurrentFileInfo64(zip_.get(), nullptr, name.data(), name.size() - 1, nullptr,
                                        0, nullptr, 0));
    file_.check(unzOpenCurrentFile(zip_.get()));
    return name.data();
  }

  bool read(std::string& buffer, Wait /*wait*/) override {
    std::array<char, 64 * kKiB> chunk;
    const int count = unzReadCurrentFile(zip_.get(), chunk.data(), chunk.size());
    file_.check(count);
    buffer.append(chunk.data(), count);
    if (count == 0) file_.check(unzCloseCurrentFile(zip_.get()));  // This compares the checksum.
    return count > 0;
  }

 private:
  ZipFile file_;
  std::unique_ptr<void, decltype(&unzClose)> zip_;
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

void write_zip(const std::vector<ZipMember>& members, File& file) {
  constexpr zip_fileinfo kFirstDay{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  ZipFile archive{.output = &file};
  const auto close = [](void* zip) { return zipClose(zip, nullptr); };
  std::unique_ptr<void, decltype(close)> zip(
      zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &archive.calls));
  for (const auto& [name, source] : members) {
    archive.check(zipOpenNewFileInZip64(zip.get(), name.c_str(), &kFirstDay, nullptr, 0, nullptr, 0,
                                        nullptr, Z_DEFLATED, Z_BEST_SPEED, 1));
    for (std::string bytes; source->read(bytes, {}); bytes.clear())
      archive.check(zipWriteInFileInZip(zip.get(), bytes.data(), bytes.size()));
  }
  archive.check(close(zip.release()));
}

}  // namespace fourfold::core
