#pragma once

#include <string>
#include <vector>

#include "streams/line_source.hpp"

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

  /// The axes before this one count the rows.
  void start_rows_at(std::size_t axis) { row_axis_ = axis; }
  [[nodiscard]] std::uint64_t rows() const;
  [[nodiscard]] bool row_is_list() const { return row_axis_ < shape_.size(); }

  /// One value, or nested lists as in JSON.
  std::string look_at_row();
  void take_row();
  /// Reads to the end, where a checksum or another array may stand.
  void finish();

 private:
  void append_values(std::size_t axis, std::string_view data, std::uint64_t& index,
                     std::string& out) const;
  [[nodiscard]] std::string value_of(std::string_view bytes) const;

  LineSource* bytes_;
  std::size_t header_bytes_ = 0;
  char kind_ = 0;
  bool is_big_endian_ = false;
  bool is_fortran_order_ = false;
  std::uint64_t value_bytes_ = 0;
  std::vector<std::uint64_t> shape_;
  std::size_t row_axis_ = 0;
  std::uint64_t row_ = 0;
};

}  // namespace fourfold::core
