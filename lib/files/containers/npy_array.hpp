#pragma once

#include <string>
#include <vector>

#include "files/streams/cell.hpp"
#include "files/streams/line_source.hpp"

namespace fourfold::core {

/// The most that is held in memory, where an array cannot be read in the order of its bytes.
constexpr std::size_t kMostArrayBytes = 256 * kMiB;

/// An array in NumPy's .npy format, read a row at a time. Nothing is taken from the source before
/// the first row is. What is not supported is an InputError, and damage a FormatError.
class NpyArray {
 public:
  explicit NpyArray(LineSource& bytes);

  [[nodiscard]] const std::vector<std::uint64_t>& shape() const { return shape_; }
  /// The number of values in that axis and those after it.
  [[nodiscard]] std::uint64_t size_from(std::size_t axis) const;
  [[nodiscard]] bool is_text() const { return kind_ == 'U' || kind_ == 'S'; }

  /// Lets the first axes count so many rows; false if they cannot.
  bool divide_into(std::uint64_t rows);
  /// One value, or nested lists.
  void look_at_row(Cell& cell);
  void take_row();
  /// Reads to the end, where a checksum or another array may stand.
  void finish();

 private:
  void fill(Cell& cell, std::size_t axis, std::string_view data, std::uint64_t& index) const;
  void set_value(Cell& cell, std::string_view bytes) const;

  LineSource* bytes_;
  std::size_t header_bytes_ = 0;
  char kind_ = 0;
  bool is_big_endian_ = false;
  bool is_fortran_order_ = false;
  std::uint64_t value_bytes_ = 0;
  std::vector<std::uint64_t> shape_;
  std::size_t row_axis_ = 0;
  std::uint64_t values_taken_ = 0;
};

}  // namespace fourfold::core
