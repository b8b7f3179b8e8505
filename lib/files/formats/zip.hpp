#pragma once

#include <vector>

#include "files/streams/byte_source.hpp"

namespace fourfold::core {

struct ZipMember {
  std::string name;
  std::unique_ptr<ByteSource> bytes;
};

/// The first `most` members, which can be read side by side. Damage is a FormatError.
std::vector<ZipMember> open_zip_members(const StoredBytes& archive, std::size_t most);

/// Writes a compressed archive, which depends only on the members, into an empty file.
void write_zip(const std::vector<ZipMember>& members, File& file);

}  // namespace fourfold::core
