#include "plumbing/jobs/job_description.hpp"

#include <filesystem>

#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {
namespace {

/// The size and checksum of what is left to read; nothing for a pipe.
std::optional<std::pair<std::uint64_t, std::uint32_t>> fingerprint(const std::string& path) {
  if (std::error_code error;
      !std::filesystem::is_regular_file(path == "-" ? "/dev/stdin" : path, error))
    return std::nullopt;
  File file = File::open_to_read(path);
  const std::uint64_t start = file.tell();
  std::uint32_t checksum = 0;
  for (std::string chunk; file.read_some(chunk); chunk.clear())
    checksum = crc32_of(chunk, checksum);
  file.seek(start);
  return std::pair(file.size() - start, checksum);
}

}  // namespace

std::string JobDescription::for_checkpoint() const {
  std::string text = question;
  for (const std::string& path : inputs) {
    const auto print = path == "-" ? std::nullopt : fingerprint(path);
    text += print ? fmt::format(", a file of {} bytes with checksum {:08x}", print->first,
                                print->second)
                  : ", a stream";
  }
  return shard.count > 1 ? text + fmt::format(", shard {}/{}", shard.number, shard.count) : text;
}

std::optional<std::string> JobDescription::inputs_for_note() const {
  std::string text;
  for (const std::string& path : inputs) {
    const auto print = fingerprint(path);
    if (!print) return std::nullopt;
    text += fmt::format("input {} {:08x}\n", print->first, print->second);
  }
  return text;
}

}  // namespace fourfold::core
