#pragma once

#include <memory>
#include <string>
#include <vector>

#include "books/bookgen/dispatcher.hpp"

namespace fourfold::core {

/// The file that holds one shard's results: the scores in each of the header's ranges of keys.
/// `leaves` are the positions of those ranges, and every one has its score.
std::string encode_part(const JobHeader& header, const Level& leaves);
/// The same for a shard that version 1 began, and whose fellows may be finished: its journal, with
/// the scheduled leaves and a mark at the end.
std::string finish_as_part(const Journal& journal, const Leaves& schedule,
                           const LeafScores& scores);

constexpr Cause kUnfinishedPart{"unfinished part"};

/// A part file of any version. Damage throws a FileError that names it.
class Part {
 public:
  /// Checks every checksum.
  explicit Part(const std::string& path);

  [[nodiscard]] const std::string& name() const { return file_->name(); }
  [[nodiscard]] const JobHeader& header() const { return header_; }

  /// Gives their scores to the positions of one of its ranges, all of which the level must have.
  void read_range(std::size_t range, Level& leaves) const;
  /// Adds all that it knows to the scores of the whole ply.
  void read_all(Level& leaves, LeafScores& scores) const;

 private:
  std::unique_ptr<FileContents> file_;
  std::vector<std::string_view> records_;
  JobHeader header_;
};

}  // namespace fourfold::core
