#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "amazons/notation/position_reader.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core::amazons {

struct SourcedEntry {
  std::string source;
  PositionEntry entry;
};

/// Positions that are given directly, and then those of files; with neither, of standard input.
class PositionFiles {
 public:
  struct Events {
    /// The files after that one are still read.
    std::function<void(const FileError&)> on_error;
    std::function<void()> on_terminal;
    Heartbeat heartbeat;
  };

  PositionFiles(const std::vector<std::string>& positions, const std::vector<std::string>& paths,
                const State& start, Events events);

  /// Reads up to `most` ahead. Returns their number if that is all there are, or else `most`.
  int count_up_to(int most);
  Arrival next(SourcedEntry& found, Wait wait);

 private:
  Arrival read(SourcedEntry& found, Wait wait);
  void open_next();

  State start_;
  Events events_;
  std::deque<std::string> paths_;
  std::optional<File> file_;
  std::optional<PositionReader> reader_;
  std::deque<SourcedEntry> ahead_;
};

}  // namespace fourfold::core::amazons
