#include "plumbing/jobs/record_file.hpp"

#include <unistd.h>

#include <optional>

#include "plumbing/base/format.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kRecordFrame = 8;
/// Among damaged bytes many would pass for the size of a larger record, each costing a checksum.
constexpr std::size_t kLargestSoughtRecord = kMiB;

/// The body of the record that the bytes start with, if it is all there; sound or not.
std::optional<std::string_view> whole_body(std::string_view bytes) {
  if (bytes.size() < kRecordFrame) return std::nullopt;
  const std::uint64_t size = ByteReader(bytes).get(4);
  return size <= bytes.size() - kRecordFrame ? std::optional(bytes.substr(4, size)) : std::nullopt;
}

bool is_sound_record(std::string_view bytes, std::size_t body_size) {
  return crc32_of(bytes.substr(0, 4 + body_size)) == ByteReader(bytes.substr(4 + body_size)).get(4);
}

/// A power cut may leave zeros where the last bytes should be.
bool is_only_torn(std::string_view end) {
  return !whole_body(end.substr(0, end.find_last_not_of('\0') + 1));
}

/// A crash while the header was written leaves its start, zeros, or its start and then zeros.
bool is_torn_header(std::string_view bytes, std::string_view header) {
  const std::string_view start = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
  return start.empty() || (header.starts_with(start) && !bytes.starts_with(header));
}

}  // namespace

std::string encode_record(std::string_view body) {
  ByteWriter out;
  out.put(body.size(), 4);
  out.put_bytes(body);
  out.seal();
  return out.bytes();
}

RecordScan scan_records(std::string_view bytes,
                        const std::function<void(std::string_view body)>& visit) {
  RecordScan scan;
  for (std::size_t offset = 0; offset < bytes.size();) {
    const bool is_lost = offset != scan.sound_bytes;
    const auto body = whole_body(bytes.substr(offset));
    if (!body || (is_lost && body->size() > kLargestSoughtRecord) ||
        !is_sound_record(bytes.substr(offset), body->size())) {
      ++offset;
      continue;
    }
    if (is_lost) ++scan.damaged_stretches;
    visit(*body);
    scan.sound_bytes = offset += kRecordFrame + body->size();
  }
  if (!is_only_torn(bytes.substr(scan.sound_bytes))) ++scan.damaged_stretches;
  return scan;
}

RecordFile::RecordFile(const std::string& path, const std::string& header)
    : path_(path), file_(File::open_to_append(path, Earlier::kOwnWork)) {
  file_.lock();
  if (!is_torn_header(FileContents(path).bytes(), header)) return;
  file_.truncate(0);
  file_.write(header);
  file_.sync();
  sync_folder_of(path);
}

RecordFile::~RecordFile() {
  if (!worth_keeping_) unlink(path_.c_str());
}

void RecordFile::take_header(const std::function<void(ByteReader&)>& read) {
  const FileContents contents(path_);
  ByteReader in(contents.bytes());
  read(in);
  header_size_ = in.offset();
  worth_keeping_ = in.remaining() > 0;
}

void RecordFile::replay(const std::function<void(std::string_view body)>& visit,
                        const Notify& notify) {
  const auto [sound_bytes, damaged] = naming_damage(name(), "journal", [&] {
    return scan_records(FileContents(path_).bytes().substr(header_size_), visit);
  });
  file_.truncate(header_size_ + sound_bytes);
  if (damaged == 0) return;
  notify(fmt::format(
      "{} is damaged in {} place{}; the rest is kept, and what stood there is solved again", name(),
      damaged, damaged == 1 ? "" : "s"));
}

void RecordFile::append(std::string_view body) {
  // More records after a torn one would make it look like damage.
  if (torn_) return;
  torn_ = true;
  file_.write(encode_record(body));
  worth_keeping_ = true;
  torn_ = false;
}

}  // namespace fourfold::core
