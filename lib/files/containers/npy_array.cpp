#include "files/containers/npy_array.hpp"

#include <utf8.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {
namespace {

std::string_view whole_bytes(LineSource& bytes, std::size_t count) {
  const std::string_view seen = bytes.look_at_bytes(count);
  if (seen.size() < count) throw FormatError("it is cut short");
  return seen;
}

/// What follows a key in the header, which is a Python dictionary.
std::string_view header_entry(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == kNoPlace) throw FormatError(fmt::format("its header has no {}", key));
  return trim(header.substr(colon + 1));
}

double half_precision(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(fraction + 1024, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

}  // namespace

NpyArray::NpyArray(LineSource& bytes) : bytes_(&bytes) {
  ByteReader start(whole_bytes(bytes, 12));
  const bool has_signature = start.take(6) == "\x93NUMPY";
  const std::uint64_t version = start.get(2);
  if (!has_signature || version < 1 || version > 3)
    throw InputError("this is no .npy of version 1 to 3");
  header_bytes_ = start.get(version == 1 ? 2 : 4);
  header_bytes_ += start.offset();
  if (header_bytes_ > kLongestLine) throw InputError("the array's header is longer than 1 MiB");
  const std::string_view header = whole_bytes(bytes, header_bytes_).substr(start.offset());

  const std::string_view descr = header_entry(header, "descr");
  const std::string type(descr.substr(0, descr.find_first_of("'\"", 1)));  // Such as '<f4.
  if (type.size() > 2 && type[2] == 'O')
    throw InputError(
        "the array holds pickled objects, which are never loaded; save it with a dtype such as "
        "int8");
  kind_ = type.size() > 3 && type[0] != '[' ? type[2] : '\0';
  value_bytes_ = kind_ != 0 ? parse_number<std::uint32_t>(type.substr(3)).value_or(0) : 0;
  const bool is_number = std::string_view("biuf").find(kind_) != kNoPlace &&
                         std::has_single_bit(value_bytes_) && value_bytes_ <= 8 &&
                         (kind_ != 'f' || value_bytes_ > 1);
  if (!is_number && !(is_text() && value_bytes_ > 0))
    throw InputError(
        "the array holds neither plain numbers nor text; save it with a dtype such as int8");
  if (kind_ == 'U') value_bytes_ *= 4;
  is_big_endian_ = type[1] == '>';
  is_fortran_order_ = header_entry(header, "fortran_order").starts_with("True");

  const std::string_view shape = header_entry(header, "shape");
  auto total = static_cast<double>(value_bytes_);
  for (const std::string_view length : split(shape.substr(0, shape.find(')')), "(, L")) {
    const auto number = parse_number<std::uint64_t>(length);
    total *= static_cast<double>(std::max<std::uint64_t>(number.value_or(0), 1));
    if (!number || total > 1e18 || shape_.size() == 32)
      throw FormatError("its shape is impossible");
    shape_.push_back(*number);
  }
  is_fortran_order_ = is_fortran_order_ && shape_.size() > 1;
  if (is_fortran_order_ && total > kMostArrayBytes)
    throw InputError(
        "the array is in Fortran order and over 256 MiB; save numpy.ascontiguousarray of it");
}

std::uint64_t NpyArray::size_from(std::size_t axis) const {
  return std::accumulate(shape_.begin() + static_cast<std::ptrdiff_t>(axis), shape_.end(),
                         std::uint64_t{1}, std::multiplies());
}

bool NpyArray::divide_into(std::uint64_t rows) {
  std::uint64_t count = 1;
  for (row_axis_ = 0; count != rows && row_axis_ < shape_.size();) count *= shape_[row_axis_++];
  while (row_axis_ < shape_.size() && shape_[row_axis_] == 1) ++row_axis_;
  return count == rows && (rows == 0 || size_from(0) > 0);
}

void NpyArray::look_at_row(Cell& cell) {
  const std::uint64_t values = size_from(row_axis_);
  if (values * value_bytes_ > kLongestLine)
    throw InputError("a row of an array is longer than 1 MiB");
  const std::uint64_t bytes = (is_fortran_order_ ? size_from(0) : values) * value_bytes_;
  std::uint64_t index = is_fortran_order_ ? values_taken_ : 0;
  fill(cell, row_axis_, whole_bytes(*bytes_, header_bytes_ + bytes).substr(header_bytes_), index);
}

void NpyArray::take_row() {
  values_taken_ += size_from(row_axis_);
  const std::uint64_t values = !is_fortran_order_              ? size_from(row_axis_)
                               : values_taken_ == size_from(0) ? values_taken_
                                                               : 0;
  bytes_->take_bytes(std::exchange(header_bytes_, 0) + values * value_bytes_);
}

void NpyArray::finish() {
  if (bytes_->look_at_bytes(header_bytes_ + 1).size() > header_bytes_)
    throw InputError("more follows the array, and is not read; save one array, or use numpy.savez");
}

void NpyArray::fill(Cell& cell, std::size_t axis, std::string_view data,
                    std::uint64_t& index) const {
  if (axis < shape_.size()) {
    cell.kind = Cell::Kind::kList;
    cell.items.resize(shape_[axis]);
    for (Cell& item : cell.items) fill(item, axis + 1, data, index);
    return;
  }
  std::uint64_t place = index++;
  if (is_fortran_order_) {
    std::uint64_t rest = std::exchange(place, 0);
    for (auto length = shape_.rbegin(); length != shape_.rend(); rest /= *length++)
      place = place * *length + rest % *length;
  }
  set_value(cell, data.substr(place * value_bytes_, value_bytes_));
}

void NpyArray::set_value(Cell& cell, std::string_view bytes) const {
  const auto bits_of = [&](std::string_view number) {
    std::uint64_t bits = 0;
    for (std::size_t byte = 0; byte < number.size(); ++byte)
      bits = bits << 8 |
             static_cast<unsigned char>(number[is_big_endian_ ? byte : number.size() - 1 - byte]);
    return bits;
  };
  cell.kind = is_text() ? Cell::Kind::kText : Cell::Kind::kNumber;
  cell.text.clear();
  if (kind_ == 'S') cell.text = bytes.substr(0, bytes.find('\0'));
  for (; kind_ == 'U' && !bytes.empty() && bits_of(bytes.substr(0, 4)) != 0; bytes.remove_prefix(4))
    utf8::unchecked::append(std::min<std::uint64_t>(bits_of(bytes.substr(0, 4)), 0x10ffff),
                            std::back_inserter(cell.text));
  if (is_text()) return;

  // The digits are kept only where those of the double would be others.
  const auto set = [&](auto number) {
    cell.number = static_cast<double>(number);
    if (std::abs(cell.number) > 1e15 || cell.number != std::trunc(cell.number))
      cell.text = fmt::to_string(number);
  };
  const std::uint64_t bits = bits_of(bytes);
  const std::uint64_t unused = 64 - 8 * value_bytes_;
  if (kind_ == 'i') return set(static_cast<std::int64_t>(bits << unused) >> unused);
  if (kind_ != 'f') return set(bits);
  if (value_bytes_ == 4) return set(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  set(value_bytes_ == 8 ? std::bit_cast<double>(bits) : half_precision(bits));
}

}  // namespace fourfold::core
