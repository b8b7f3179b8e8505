#include "files/streams/zip_writer.hpp"

#include <zip.h>

#include <new>

namespace fourfold::core {

template <class Call>
bool ZipWriter::attempt(const Call& call) noexcept {
  try {
    call();
  } catch (...) {
    failure_ = std::current_exception();
  }
  return !failure_;
}

void ZipWriter::check(bool has_worked) const {
  if (failure_) std::rethrow_exception(failure_);
  if (!has_worked) throw std::bad_alloc();  // Nothing else can go wrong.
}

ZipWriter::ZipWriter(File& file)
    : file_(file), zip_(nullptr, [](void* zip) { return zipClose(zip, nullptr); }) {
  zlib_filefunc64_def calls{
      .zopen64_file = [](void* self, const void*, int) { return self; },
      .zwrite_file = [](void* self, void*, const void* bytes, uLong count) -> uLong {
        ZipWriter& writer = *static_cast<ZipWriter*>(self);
        writer.offset_ += count;
        return writer.attempt([&] {
          writer.file_.write({static_cast<const char*>(bytes), count});
        })
                   ? count
                   : 0;
      },
      .ztell64_file = [](void* self, void*) -> ZPOS64_T {
        return static_cast<ZipWriter*>(self)->offset_;
      },
      .zseek64_file = [](void* self, void*, ZPOS64_T offset, int from) -> long {
        ZipWriter& writer = *static_cast<ZipWriter*>(self);
        writer.offset_ = offset;
        return from == ZLIB_FILEFUNC_SEEK_SET && writer.attempt([&] { writer.file_.seek(offset); })
                   ? 0
                   : -1;
      },
      .zclose_file = [](void*, void*) { return 0; },
      .zerror_file = [](void*, void*) { return 0; },
      .opaque = this};
  zip_.reset(zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &calls));
  check(zip_ != nullptr);
}

void ZipWriter::start_member(const std::string& name) {
  const zip_fileinfo first_day{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  check(zipOpenNewFileInZip64(zip_.get(), name.c_str(), &first_day, nullptr, 0, nullptr, 0, nullptr,
                              Z_DEFLATED, Z_BEST_SPEED, 1) == ZIP_OK);
}

void ZipWriter::write(std::string_view bytes) {
  check(zipWriteInFileInZip(zip_.get(), bytes.data(), bytes.size()) == ZIP_OK);
}

void ZipWriter::finish() { check(zipClose(zip_.release(), nullptr) == ZIP_OK); }

}  // namespace fourfold::core
