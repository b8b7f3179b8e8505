#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

/// What a run was asked, in the words that checkpoints and the notes of outputs keep. A later run
/// continues their work only if it is described alike, so the words must never change.
struct JobDescription {
  /// All that says which positions are meant and what is asked, but for files and the shard.
  std::string question;
  std::vector<std::string> inputs;  ///< Paths, of which `-` is standard input.
  Shard shard;
  /// All that shapes the rows. A note of version 1 holds only the first part.
  std::string settings;
  std::string more_settings;

  /// The limits, the machine and the form of the output may change between runs.
  [[nodiscard]] std::string for_checkpoint() const;
  /// A line for each input; nothing if one cannot be read twice.
  [[nodiscard]] std::optional<std::string> inputs_for_note() const;
};

}  // namespace fourfold::core
