#include "plumbing/base/compression.hpp"

#include <zstd.h>

#include "plumbing/base/bytes.hpp"

namespace fourfold::core {

std::string compress(std::string_view bytes, int level) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) {
    throw MemoryError(std::string("cannot compress: ") + ZSTD_getErrorName(size));
  }
  frame.resize(size);
  return frame;
}

std::string decompress(std::string_view frame, std::size_t size_limit) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size <= size_limit &&
      ZSTD_findFrameCompressedSize(frame.data(), frame.size()) == frame.size()) {
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) == size) return bytes;
  }
  throw FormatError("some compressed data in it is invalid");
}

}  // namespace fourfold::core
