#include "support/bytes.hpp"

#include <fmt/core.h>
#include <zlib.h>

namespace fourfold {

std::uint32_t crc32_of(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;
  return static_cast<std::uint32_t>(
      crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void check_version(ByteReader& in, int known_version) {
  const auto version = static_cast<int>(in.get(2));
  if (version == known_version) return;
  throw FormatError(fmt::format(
      "it has format version {} and this program reads version {}, so it is from a newer fourfold "
      "or damaged",
      version, known_version));
}

}  // namespace fourfold
