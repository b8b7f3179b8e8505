#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// CRC-32 as in zlib and PNG. To continue over more bytes, pass the value so far.
std::uint32_t crc32_of(std::string_view bytes, std::uint32_t so_far = 0);

/// Appends little-endian fields to a string.
class ByteWriter {
 public:
  void put(std::uint64_t value, int size) {
    for (int byte = 0; byte < size; ++byte) bytes_ += static_cast<char>(value >> (8 * byte));
  }
  void put_bytes(std::string_view bytes) { bytes_ += bytes; }
  /// Seven bits a byte, lowest first; the top bit says that more follow.
  void put_varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
    bytes_ += static_cast<char>(value);
  }
  /// Appends the CRC-32 of everything so far.
  void seal() { put(crc32_of(bytes_), 4); }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Stored bytes that break their format. Whoever knows the file's name adds it.
struct FormatError : FileError {
  using FileError::FileError;
};

inline void require_in_file(bool condition, const char* complaint) {
  if (!condition) throw FormatError(complaint);
}

/// Calls `read`, and turns its FormatError into a FileError that names the file and what it is.
template <class Read>
auto naming_damage(const std::string& file, const char* kind, const Read& read) {
  try {
    return read();
  } catch (const FormatError& error) {
    throw FileError(error.problem().after(file + ": not a usable " + kind + ": "));
  }
}

/// Reads what ByteWriter wrote, and throws FormatError rather than pass the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  std::string_view take(std::uint64_t size) {
    if (size > remaining()) throw FormatError("it is cut short");
    offset_ += size;
    return bytes_.substr(offset_ - size, size);
  }
  std::uint64_t get(int size) {
    std::uint64_t value = 0;
    const std::string_view field = take(size);
    for (int byte = 0; byte < size; ++byte) {
      value |= std::uint64_t{static_cast<unsigned char>(field[byte])} << (8 * byte);
    }
    return value;
  }
  int get_byte() { return static_cast<int>(get(1)); }
  int get_signed_byte() { return (get_byte() ^ 0x80) - 0x80; }
  std::uint64_t get_varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 63; shift += 7) {
      const std::uint64_t byte = get(1);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw FormatError("a number in it is too long");
  }
  /// Checks the CRC-32 that follows everything read so far.
  void check_seal(std::string_view part) {
    const std::uint32_t actual = crc32_of(bytes_.substr(0, offset_));
    if (get(4) != actual) throw FormatError("the checksum of " + std::string(part) + " is wrong");
  }

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::size_t remaining() const { return bytes_.size() - offset_; }

 private:
  std::string_view bytes_;
  std::size_t offset_ = 0;
};

/// How a file of one of our formats starts: with a magic number, and two bytes of version.
struct Signature {
  std::string_view name;  ///< Three capitals, which go into the magic number.
  int version;

  [[nodiscard]] std::string magic() const;
  void write(ByteWriter& out) const;
  /// Throws FormatError unless this, or an earlier version, comes next. Returns which.
  int check(ByteReader& in) const;
};

}  // namespace fourfold::core
