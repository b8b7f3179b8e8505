#include "streams/zip_writer.hpp"

#include <zip.h>

#include <new>

namespace fourfold::core {
namespace {

/// In memory, nothing else can go wrong.
void require_memory_for_zip(bool has_worked) {
  if (!has_worked) throw std::bad_alloc();
}

}  // namespace

ZipWriter::ZipWriter() : zip_(nullptr, [](void* zip) { return zipClose(zip, nullptr); }) {
  zlib_filefunc64_def calls{
      .zopen64_file = [](void* self, const void*, int) { return self; },
      .zwrite_file = [](void* self, void*, const void* bytes, uLong count) -> uLong {
        ZipWriter& writer = *static_cast<ZipWriter*>(self);
        try {
          writer.archive_.replace(writer.offset_, count, static_cast<const char*>(bytes), count);
        } catch (const std::bad_alloc&) {
          return 0;
        }
        writer.offset_ += count;
        return count;
      },
      .ztell64_file = [](void* self, void*) -> ZPOS64_T {
        return static_cast<ZipWriter*>(self)->offset_;
      },
      .zseek64_file = [](void* self, void*, ZPOS64_T offset, int from) -> long {
        static_cast<ZipWriter*>(self)->offset_ = offset;
        return from == ZLIB_FILEFUNC_SEEK_SET ? 0 : -1;
      },
      .zclose_file = [](void*, void*) { return 0; },
      .zerror_file = [](void*, void*) { return 0; },
      .opaque = this};
  zip_.reset(zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &calls));
  require_memory_for_zip(zip_ != nullptr);
}

void ZipWriter::start_member(const std::string& name) {
  const zip_fileinfo first_day{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  require_memory_for_zip(zipOpenNewFileInZip64(zip_.get(), name.c_str(), &first_day, nullptr, 0,
                                               nullptr, 0, nullptr, Z_DEFLATED, Z_BEST_SPEED,
                                               1) == ZIP_OK);
}

void ZipWriter::write(std::string_view bytes) {
  require_memory_for_zip(zipWriteInFileInZip(zip_.get(), bytes.data(), bytes.size()) == ZIP_OK);
}

std::string ZipWriter::finish() {
  require_memory_for_zip(zipClose(zip_.release(), nullptr) == ZIP_OK);
  return std::move(archive_);
}

}  // namespace fourfold::core
