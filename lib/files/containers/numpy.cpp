// NumPy's .npy and .npz files: each array is a column, and each index of its first axes a row.

#include <utf8.h>

#include <bit>
#include <cmath>
#include <utility>

#include "files/containers/container.hpp"
#include "files/formats/zip.hpp"
#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kMostArrays = 64;
/// The most that is held in memory, where an array cannot be read in the order of its bytes.
constexpr std::size_t kMostArrayBytes = 256 * kMiB;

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

/// An array in the .npy format, read a row at a time. Nothing is taken from the source before the
/// first row is. What is not supported is its fault or an InputError, and damage a FormatError.
class NpyArray : public ArrayShape {
 public:
  NpyArray(std::string array_name, std::shared_ptr<LineSource> bytes, const std::string& place)
      : ArrayShape{std::move(array_name)}, bytes_(std::move(bytes)) {
    try {
      const std::string_view header = look_at_header();
      read_type(header_entry(header, "descr"));
      read_shape(header_entry(header, "shape"),
                 header_entry(header, "fortran_order").starts_with("True"));
    } catch (const InputError& error) {
      static_cast<ArrayShape&>(*this) = {.name = name, .fault = error.problem().after(place)};
    }
  }

  /// Lets the first axes count so many rows; false if they cannot.
  bool divide_into(std::uint64_t rows) {
    std::uint64_t count = 1;
    for (row_axis_ = 0; count != rows && row_axis_ < axes.size();) count *= axes[row_axis_++];
    while (row_axis_ < axes.size() && axes[row_axis_] == 1) ++row_axis_;
    return count == rows && (rows == 0 || sizes[0] > 0);
  }

  /// One value, or nested lists.
  void look_at_row(Cell& cell) {
    if (sizes[row_axis_] * value_bytes_ > kLongestLine)
      throw InputError("a row of an array is longer than 1 MiB");
    const std::uint64_t bytes = sizes[is_fortran_order_ ? 0 : row_axis_] * value_bytes_;
    std::uint64_t index = is_fortran_order_ ? values_taken_ : 0;
    cell.name = name;
    fill(cell, row_axis_, whole_bytes(header_bytes_ + bytes).substr(header_bytes_), index);
  }

  void take_row() {
    values_taken_ += sizes[row_axis_];
    const std::uint64_t values = !is_fortran_order_          ? sizes[row_axis_]
                                 : values_taken_ == sizes[0] ? sizes[0]
                                                             : 0;
    bytes_->take_bytes(std::exchange(header_bytes_, 0) + values * value_bytes_);
  }

  /// Reads to the end, where a checksum or another array may stand.
  void finish() {
    if (bytes_->look_at_bytes(header_bytes_ + 1).size() > header_bytes_)
      throw InputError(
          "more follows the array, and is not read; save one array, or use numpy.savez");
  }

 private:
  std::string_view whole_bytes(std::size_t count) {
    return ByteReader(bytes_->look_at_bytes(count)).take(count);
  }

  std::string_view look_at_header() {
    ByteReader start(whole_bytes(12));
    const bool has_signature = start.take(6) == "\x93NUMPY";
    const std::uint64_t version = start.get(2);
    if (!has_signature || version < 1 || version > 3)
      throw InputError("this is no .npy of version 1 to 3");
    header_bytes_ = start.get(version == 1 ? 2 : 4);
    header_bytes_ += start.offset();
    if (header_bytes_ > kLongestLine) throw InputError("the array's header is longer than 1 MiB");
    return whole_bytes(header_bytes_).substr(start.offset());
  }

  void read_type(std::string_view descr) {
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
    is_text = kind_ == 'U' || kind_ == 'S';
    if (!is_number && !(is_text && value_bytes_ > 0))
      throw InputError(
          "the array holds neither plain numbers nor text; save it with a dtype such as int8");
    if (kind_ == 'U') value_bytes_ *= 4;
    is_big_endian_ = type[1] == '>';
  }

  void read_shape(std::string_view shape, bool is_fortran_order) {
    auto total = static_cast<double>(value_bytes_);
    for (const std::string_view length : split(shape.substr(0, shape.find(')')), "(, L")) {
      const auto number = parse_number<std::uint64_t>(length);
      total *= static_cast<double>(std::max<std::uint64_t>(number.value_or(0), 1));
      if (!number || total > 1e18 || axes.size() == 32)
        throw FormatError("its shape is impossible");
      axes.push_back(*number);
    }
    is_fortran_order_ = is_fortran_order && axes.size() > 1;
    if (is_fortran_order_ && total > kMostArrayBytes)
      throw InputError(
          "the array is in Fortran order and over 256 MiB; save numpy.ascontiguousarray of it");
    sizes = {1};
    for (auto length = axes.rbegin(); length != axes.rend(); ++length)
      sizes.insert(sizes.begin(), sizes[0] * *length);
  }

  void fill(Cell& cell, std::size_t axis, std::string_view data, std::uint64_t& index) const {
    if (axis < axes.size()) {
      cell.kind = Cell::Kind::kList;
      cell.items.resize(axes[axis]);
      for (Cell& item : cell.items) fill(item, axis + 1, data, index);
      return;
    }
    std::uint64_t place = index++;
    if (is_fortran_order_) {
      std::uint64_t rest = std::exchange(place, 0);
      for (auto length = axes.rbegin(); length != axes.rend(); rest /= *length++)
        place = place * *length + rest % *length;
    }
    set_value(cell, data.substr(place * value_bytes_, value_bytes_));
  }

  void set_value(Cell& cell, std::string_view bytes) const {
    const auto bits_of = [&](std::string_view number) {
      std::uint64_t bits = 0;
      for (std::size_t byte = 0; byte < number.size(); ++byte)
        bits = bits << 8 |
               static_cast<unsigned char>(number[is_big_endian_ ? byte : number.size() - 1 - byte]);
      return bits;
    };
    cell.kind = is_text ? Cell::Kind::kText : Cell::Kind::kNumber;
    cell.text.clear();
    if (kind_ == 'S') cell.text = bytes.substr(0, bytes.find('\0'));
    for (; kind_ == 'U' && !bytes.empty() && bits_of(bytes.substr(0, 4)) != 0;
         bytes.remove_prefix(4))
      utf8::unchecked::append(std::min<std::uint64_t>(bits_of(bytes.substr(0, 4)), 0x10ffff),
                              std::back_inserter(cell.text));
    if (is_text) return;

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

  std::shared_ptr<LineSource> bytes_;
  std::size_t header_bytes_ = 0;
  char kind_ = 0;
  bool is_big_endian_ = false;
  bool is_fortran_order_ = false;
  std::uint64_t value_bytes_ = 0;
  std::size_t row_axis_ = 0;
  std::uint64_t values_taken_ = 0;
};

/// A zip archive has its table of contents at the end.
StoredBytes whole_archive(Input& input) {
  std::string start;
  if (input.stored) input.stored->read(0, 2, start);
  if (start == "PK") return *input.stored;
  const std::string_view bytes = input.lines.look_at_bytes(kMostArrayBytes + 1);
  if (bytes.size() > kMostArrayBytes)
    throw InputError("an .npz of more than 256 MiB must be a file of its own, not a pipe");
  return {bytes.size(), [bytes](std::uint64_t offset, std::size_t count, std::string& buffer) {
            if (offset < bytes.size()) buffer += bytes.substr(offset, count);
          }};
}

std::vector<NpyArray> arrays_in(const StoredBytes& archive) try {
  std::vector<NpyArray> arrays;
  for (auto& [path, bytes] : open_zip_members(archive, kMostArrays + 1)) {
    if (!path.ends_with(".npy")) continue;
    const std::string name = path.substr(0, path.size() - 4);
    arrays.emplace_back(name, std::make_shared<LineSource>(std::move(bytes)), quote(name) + ": ");
  }
  if (arrays.size() > kMostArrays) throw InputError("the archive has more than 64 arrays");
  if (arrays.empty())
    throw InputError("this is a zip archive or an Excel workbook; unpack it, or save it as CSV");
  return arrays;
} catch (const FormatError&) {
  throw InputError(
      "this is a zip archive or an Excel workbook, and is damaged or cut short; save it again as "
      "CSV or .npz");
}

/// Asks for a byte only if those before it match, since a pipe may not send more.
bool starts_with_bytes(LineSource& lines, std::string_view signature) {
  for (std::size_t size = 1; size <= signature.size(); ++size) {
    if (lines.look_at_bytes(size) != signature.substr(0, size)) return false;
  }
  return true;
}

std::vector<NpyArray> arrays_of(Input& input) {
  if (starts_with_bytes(input.lines, "PK\x03\x04")) return arrays_in(whole_archive(input));
  if (!starts_with_bytes(input.lines, "\x93NUMPY")) return {};
  return {{"value", {&input.lines, [](LineSource* /*borrowed*/) {}}, ""}};
}

class ArrayRows final : public Container {
 public:
  ArrayRows(Input& input, std::uint64_t rows) : rows_(rows) {
    std::vector<Cell> settings;
    for (NpyArray& array : arrays_of(input)) {
      if (array.fault) continue;
      if (array.divide_into(rows)) {
        columns_.push_back(std::move(array));
      } else if (input.is_setting(array.name)) {
        if (array.sizes[0] != 1)
          throw InputError(quote(array.name) + " has not one value for each row");
        array.divide_into(1);
        array.look_at_row(settings.emplace_back());
      }
    }
    settings_ = std::make_shared<const std::vector<Cell>>(std::move(settings));
  }

  bool next(CellRow& row) override {
    if (taken_ == rows_) {
      for (NpyArray& column : columns_) column.finish();
      return false;
    }
    row.cells.resize(columns_.size());
    for (std::size_t index = 0; index < columns_.size(); ++index)
      columns_[index].look_at_row(row.cells[index]);
    for (NpyArray& column : columns_) column.take_row();
    row.settings = settings_;
    row.line = ++taken_;
    return true;
  }

 private:
  std::vector<NpyArray> columns_;
  Settings settings_;
  std::uint64_t rows_;
  std::uint64_t taken_ = 0;
};

}  // namespace

std::vector<ArrayShape> list_arrays(Input& input) {
  const std::vector<NpyArray> arrays = arrays_of(input);
  return {arrays.begin(), arrays.end()};
}

std::unique_ptr<Container> open_arrays(Input& input, const Framing& framing) {
  return std::make_unique<ArrayRows>(input, framing.array_rows);
}

}  // namespace fourfold::core
