#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "jobs/batch.hpp"
#include "system/file.hpp"

namespace fourfold {

using Wait = std::chrono::milliseconds;

/// Bytes as they arrive, a bounded amount at a time.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  /// Appends to `buffer`, waiting no longer than told. `kReady` may bring no bytes.
  virtual Arrival read(std::string& buffer, Wait wait) = 0;
};

/// The file must outlive the source.
std::unique_ptr<ByteSource> bytes_of(File& file);
std::unique_ptr<ByteSource> bytes_of(std::string text);

/// The text in a stream of bytes, as UTF-8: gzip and zstd are unpacked, a byte-order mark is
/// dropped, and UTF-16 that has one is converted. Damage is a FileError with the given name.
std::unique_ptr<ByteSource> text_of(std::unique_ptr<ByteSource> bytes, const std::string& name);

}  // namespace fourfold
