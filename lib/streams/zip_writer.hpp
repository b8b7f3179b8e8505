#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace fourfold::core {

/// Makes a compressed zip archive in memory.
class ZipWriter {
 public:
  ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  /// Also ends the member before.
  void start_member(const std::string& name);
  void write(std::string_view bytes);
  /// The archive, which depends only on what was written.
  std::string finish();

 private:
  std::string archive_;
  std::size_t offset_ = 0;
  std::unique_ptr<void, int (*)(void*)> zip_;
};

}  // namespace fourfold::core
