#pragma once

// The journal and part files of docs/book-format.md: one format, a header and checksummed records.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "book/book.hpp"
#include "bookgen/tasks.hpp"
#include "jobs/shard.hpp"

namespace fourfold {

/// Raised by any change to the search that might alter a score, so that what an earlier build left
/// in a journal is checked before it is used.
constexpr int kSolverVersion = 1;

struct Job {
  Coverage coverage;
  Shard shard;

  /// Equal for jobs that give the same file, as those from mirrored roots do.
  [[nodiscard]] bool same_as(const Job& other) const;
  [[nodiscard]] std::string describe() const;
};

struct JournalHeader {
  Job job;
  int solver_version = kSolverVersion;
};

std::string encode_journal_header(const JournalHeader& header);
/// Throws FormatError.
JournalHeader decode_journal_header(ByteReader& in);

void write_findings(ByteWriter& out, const std::vector<Finding>& findings);
/// Reads to the end. Throws FormatError.
std::vector<Finding> read_findings(ByteReader& in);

/// A record with no findings ends a part file.
std::string encode_record(const std::vector<Finding>& findings);

/// Visits the records that follow a header, up to the first that is torn or damaged, and leaves
/// `in` after the last good one. Returns whether that one ends a part file.
bool read_records(ByteReader& in, const std::function<void(const Finding&)>& visit);

/// The file in which a run keeps its findings. It stays locked while this object lives.
class Journal {
 public:
  /// Starts the file or takes it up again. Throws InputError if it belongs to another job.
  Journal(const std::string& path, const Job& job);
  /// A journal that holds no finding is removed.
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  [[nodiscard]] int solver_version() const { return solver_version_; }

  /// Visits what earlier runs found, and cuts off a torn end. Must come before any `append`.
  /// Returns whether the file is a finished part.
  bool replay(const std::function<void(const Finding&)>& visit);
  /// The findings then survive the process, and after a `sync` the machine too.
  void append(const std::vector<Finding>& findings);
  void sync() { file_.sync(); }
  /// For when the findings are safe elsewhere.
  void discard() { worth_keeping_ = false; }

 private:
  std::string path_;
  File file_;
  int solver_version_ = kSolverVersion;
  bool worth_keeping_ = false;
  bool torn_ = false;
};

}  // namespace fourfold
