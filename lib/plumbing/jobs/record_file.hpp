#pragma once

// Files to which long work appends what it has found: a header of the caller's own, and then
// records. A record is a `u32` size, that many bytes, and the CRC-32 of both.

#include <functional>
#include <string>
#include <string_view>

#include "plumbing/base/bytes.hpp"
#include "plumbing/base/progress.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {

std::string encode_record(std::string_view body);

struct RecordScan {
  std::size_t sound_bytes = 0;  ///< Up to the end of the last sound record.
  int damaged_stretches = 0;    ///< A record that is only cut short at the end is not one.
};

/// Visits every sound record. After damage it looks for the next, so one bad bit costs one record.
RecordScan scan_records(std::string_view bytes,
                        const std::function<void(std::string_view body)>& visit);

/// Such a file, open for appending. It stays locked while this object lives.
class RecordFile {
 public:
  /// Starts the file with this header, unless it has a whole one already.
  RecordFile(const std::string& path, const std::string& header);
  /// A file that has a usable header and no record is removed.
  ~RecordFile();
  RecordFile(const RecordFile&) = delete;
  RecordFile& operator=(const RecordFile&) = delete;

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  [[nodiscard]] bool has_records() const { return worth_keeping_; }

  /// Has `read` take the file's own header, and throw unless the file may be used. Must come first.
  void take_header(const std::function<void(ByteReader&)>& read);
  /// Visits what earlier runs appended, cuts off a torn end, and tells of any damage. Must come
  /// before any `append`.
  void replay(const std::function<void(std::string_view body)>& visit, const Notify& notify);

  /// The record then survives the process, and after a `sync` the machine too.
  void append(std::string_view body);
  void sync() { file_.sync(); }
  /// For when the results are safe elsewhere: the file is removed with this object.
  void discard() { worth_keeping_ = false; }

 private:
  std::string path_;
  File file_;
  std::size_t header_size_ = 0;
  bool worth_keeping_ = true;
  bool torn_ = false;
};

}  // namespace fourfold::core
