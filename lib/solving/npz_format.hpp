#pragma once

#include <atomic>

#include "game/notation/arrays.hpp"
#include "solving/solve_files.hpp"

namespace fourfold::core {

/// NumPy's .npz. An array starts with its length, so the rows first go to a scratch file, in a few
/// bytes each. Refused rows are left out. The answers must be exact, and have all the moves.
class NpzFormat final : public RowFormat {
 public:
  NpzFormat(const SolveRequest& request, Board board)
      : request_(request), board_(board), arrays_(board, request.array_layout.layout) {}

  void format(const Row& row, std::string& out) const override;
  [[nodiscard]] std::optional<std::string> left_out(const Record& record) const override;

  /// Writes the archive, from the file of all that `format` has given.
  void archive(File& rows, File& archive, const Heartbeat& heartbeat) const;

 private:
  const SolveRequest& request_;
  Board board_;
  BoardArrays arrays_;
  mutable std::atomic<std::size_t> count_ = 0;
  mutable std::atomic<std::size_t> longest_split_ = 0;
};

}  // namespace fourfold::core
