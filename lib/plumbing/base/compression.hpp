#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fourfold::core {

/// One zstd frame that states its size. For one zstd version the result is always the same.
std::string compress(std::string_view bytes, int level);

/// Throws FormatError unless `frame` is one zstd frame of at most `size_limit` bytes.
std::string decompress(std::string_view frame, std::size_t size_limit);

}  // namespace fourfold::core
