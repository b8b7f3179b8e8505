#pragma once

#include <atomic>

#include "game/notation/arrays.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {

struct ArrayChoice {
  Board board;
  NamedLayout layout;
  bool weak = false;
  bool adds_mirrors = false;
};

/// NumPy's .npz. An array starts with its length, so the rows first go to a scratch file, in a few
/// bytes each. Refused rows are left out. The answers must be exact, and have all the moves.
class NpzFormat final : public RowFormat {
 public:
  explicit NpzFormat(const ArrayChoice& choice)
      : choice_(choice), arrays_(choice.board, choice.layout.layout) {}

  void format(const Row& row, std::string& out) const override;
  [[nodiscard]] std::optional<std::string> left_out(const Record& record) const override;

  /// Writes the archive, from the file of all that `format` has given.
  void archive(File& rows, File& archive, const Heartbeat& heartbeat) const;

 private:
  ArrayChoice choice_;
  BoardArrays arrays_;
  mutable std::atomic<std::size_t> count_ = 0;
  mutable std::atomic<std::size_t> longest_split_ = 0;
};

}  // namespace fourfold::core
