#include "plumbing/base/bytes.hpp"

#include <zlib.h>

#include "plumbing/base/format.hpp"

namespace fourfold::core {

std::uint32_t crc32_of(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;
  return static_cast<std::uint32_t>(
      crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

// The high byte and the line end show up a transfer that has treated the file as text.
std::string Signature::magic() const { return fmt::format("{}4F{}\r\n", '\x89', name); }

void Signature::write(ByteWriter& out) const {
  out.put_bytes(magic());
  out.put(version, 2);
}

int Signature::check(ByteReader& in) const {
  const std::string start = magic();
  if (in.remaining() < start.size() || in.take(start.size()) != start)
    throw FormatError("it does not start as one does");
  const auto found = static_cast<int>(in.get(2));
  if (found >= 1 && found <= version) return found;
  throw FormatError(fmt::format(
      "it has format version {} and this program reads version {}, so it is from a newer fourfold "
      "or damaged",
      found, version));
}

}  // namespace fourfold::core
