#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "plumbing/base/error.hpp"
#include "plumbing/system/file.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {

using Wait = std::chrono::milliseconds;

constexpr Cause kUnpackingMemory{"unpacking memory"};
constexpr std::size_t kDefaultUnpackingMemory = 512 * kMiB;

/// Thrown by a look at input that has yet to come. Whoever takes nothing until it has seen all that
/// it needs can simply be called again, so that what it finds never depends on timing.
struct Pending {};

/// Bytes that can be read again and in any order, unlike those of a pipe.
struct StoredBytes {
  std::uint64_t size = 0;
  /// Appends up to `count` bytes from `offset` on; none at the end.
  std::function<void(std::uint64_t offset, std::size_t count, std::string& buffer)> read;
};

/// Bytes as they arrive, a bounded amount at a time.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  /// Appends to `buffer`, perhaps nothing; false at the end. Throws Pending after the wait.
  virtual bool read(std::string& buffer, Wait wait) = 0;
  /// The part of the input, from 0 to 1, that the bytes given so far stand for; 0 if unknown.
  [[nodiscard]] virtual double share_read() const { return 0; }
  [[nodiscard]] virtual std::optional<StoredBytes> stored() const { return std::nullopt; }
};

/// 0 if the whole is.
inline double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// The file must outlive the source.
std::unique_ptr<ByteSource> bytes_of(File& file);
std::unique_ptr<ByteSource> bytes_of(std::string text);
std::unique_ptr<ByteSource> bytes_of(StoredBytes bytes);

/// The text in a stream of bytes, as UTF-8: gzip and zstd are unpacked, a byte-order mark is
/// dropped, and UTF-16 that has one is converted. Damage is a FileError with the given name.
std::unique_ptr<ByteSource> text_of(std::unique_ptr<ByteSource> bytes, const std::string& name,
                                    std::size_t memory = kDefaultUnpackingMemory);

}  // namespace fourfold::core
