#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "plumbing/system/file.hpp"

namespace fourfold::core {

/// Makes a compressed zip archive, which depends only on what is written.
class ZipWriter {
 public:
  /// The file is empty, and can be written anywhere.
  explicit ZipWriter(File& file);
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  /// Also ends the member before.
  void start_member(const std::string& name);
  void write(std::string_view bytes);
  void finish();

 private:
  /// No exception may pass through the library, so this keeps it for `check`.
  template <class Call>
  bool attempt(const Call& call) noexcept;
  void check(bool has_worked) const;

  File& file_;
  std::uint64_t offset_ = 0;
  std::exception_ptr failure_;
  std::unique_ptr<void, int (*)(void*)> zip_;
};

}  // namespace fourfold::core
