#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "records/record_reader.hpp"

namespace fourfold::core {

/// A file, or the command line, as a source of records.
struct Source {
  std::string name;
  Dialect dialect;
  std::string account;  ///< Its container and layout, in words.
};

/// `file:line: cause`.
std::string describe_refusal(const Source& source, const RawRecord& raw, const Record& record);

struct InputEvents {
  /// Something that the user should know, such as how a file was understood.
  std::function<void(const std::string&)> notify = [](const std::string&) {};
  /// A file cannot be read, or not to its end. The others still are.
  std::function<void(const FileError&)> fail = [](const FileError& error) { throw error; };
  Heartbeat heartbeat = [] {};
};

/// The records of positions given directly, and then of files, one after another.
class Inputs {
 public:
  Inputs(std::vector<std::string> positions, std::vector<std::string> paths, ReadOptions options,
         InputEvents events);

  /// `source` is set to where the record is from, which lasts as long as this object.
  Arrival next(RawRecord& record, const Source*& source, Wait wait);

  /// The number of records in all, if the sizes of the files allow a guess, and otherwise 0. Any
  /// thread may ask.
  [[nodiscard]] std::uint64_t estimated_total() const { return estimated_total_; }
  /// The cause for the last file that could not be read to its end, if there was one.
  [[nodiscard]] const std::optional<Cause>& failure() const { return failure_; }

 private:
  void introduce_source();
  void update_estimate();

  std::vector<std::string> positions_;
  std::vector<std::string> paths_;
  ReadOptions options_;
  InputEvents events_;

  std::deque<Source> sources_;
  std::size_t next_path_ = 0;
  std::optional<File> file_;
  std::optional<RecordReader> reader_;
  bool is_introduced_ = false;

  std::uint64_t records_ = 0;
  std::uint64_t records_in_finished_files_ = 0;
  double bytes_in_all_ = 0;
  double bytes_in_finished_files_ = 0;
  std::atomic<std::uint64_t> estimated_total_ = 0;
  std::optional<Cause> failure_;
};

}  // namespace fourfold::core
