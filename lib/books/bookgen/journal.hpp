#pragma once

// The journal of docs/book-format.md. Part files start with the same header.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "books/book/arrangements.hpp"
#include "books/book/coverage.hpp"
#include "books/bookgen/tasks.hpp"
#include "game/search/solver_version.hpp"
#include "plumbing/base/version.hpp"
#include "plumbing/jobs/record_file.hpp"
#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

constexpr Signature kJournalSignature{"JRN", 2};
constexpr Signature kPartSignature{"PRT", 2};

struct BookJob {
  Coverage coverage;
  Shard shard;

  [[nodiscard]] std::string describe() const;
  bool operator==(const BookJob&) const = default;
};

struct JobHeader {
  BookJob job;
  /// The keys of the deepest ply among which leaves are counted; none stands for all.
  std::vector<KeyRange> ranges;
  int solver_version = kSolverVersion;
  std::string release = core::version();    ///< Version 1 does not say.
  int version = kJournalSignature.version;  ///< As it was read.
};

std::string encode_job_header(const JobHeader& header, const Signature& kind = kJournalSignature);
/// Throws FormatError.
JobHeader decode_job_header(ByteReader& in, const Signature& kind = kJournalSignature);

std::string encode_results(const std::vector<LeafResult>& results);
/// Throws FormatError.
std::vector<LeafResult> decode_results(std::string_view bytes);

/// The file in which a run keeps its results. It stays locked while this object lives, and is
/// removed if it holds none.
class Journal {
 public:
  /// Starts the file or takes it up again. Throws InputError if it belongs to another job.
  Journal(const std::string& path, const JobHeader& header);

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  /// That of the run which started the file.
  [[nodiscard]] const JobHeader& header() const { return header_; }
  [[nodiscard]] const std::string& header_bytes() const { return header_bytes_; }
  [[nodiscard]] bool has_results() const { return file_.has_records(); }

  /// Visits what earlier runs found, and tells of any damage. Must come before any `append`.
  /// Throws InputError if the file is a finished part.
  void replay(const std::function<void(const LeafResult&)>& visit, const Notify& notify);
  /// The results then survive the process, and after a `sync` the machine too.
  void append(const std::vector<LeafResult>& results);
  void sync() { file_.sync(); }
  /// For when the results are safe elsewhere.
  void discard() { file_.discard(); }

 private:
  RecordFile file_;
  JobHeader header_;
  std::string header_bytes_;
};

}  // namespace fourfold::core
