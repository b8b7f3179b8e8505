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

}  // namespace fourfold::core
