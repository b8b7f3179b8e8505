#pragma once

#include "notation/arrays.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {

/// NumPy's .npz, with the arrays `boards`, `scores`, `move_scores` and `line`. An array starts with
/// its length, so the rows are kept, in a few bytes each, until the last is known. Refused rows are
/// left out. The answers must be exact, and have all the moves.
class NpzFormat final : public RowFormat {
 public:
  NpzFormat(BoardSize board, const NamedLayout& named);

  void format(const Row& row, std::string& out) const override;
  [[nodiscard]] std::optional<std::string> left_out(const RawRecord& raw) const override;

  /// The file, from all that `format` has given.
  [[nodiscard]] std::string archive(std::string_view rows, const Heartbeat& heartbeat) const;

 private:
  BoardSize board_;
  std::vector<int> shape_;
  BoardArrays arrays_;
};

}  // namespace fourfold::core
