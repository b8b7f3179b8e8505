// NumPy's .npy and .npz files: each array is a column, and each index of its first axes a row.

#include "files/containers/container.hpp"
#include "files/containers/npy_array.hpp"
#include "files/streams/zip_archive.hpp"
#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kMostArrays = 64;

struct NamedArray {
  std::string name;
  std::unique_ptr<LineSource> member;  ///< Null for a file that is one array.
  std::optional<NpyArray> array;
  std::optional<Problem> fault;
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

std::vector<NamedArray> arrays_in(const StoredBytes& archive) try {
  std::vector<NamedArray> arrays;
  for (ZipMember& member : open_zip_members(archive, kMostArrays + 1)) {
    if (!member.name.ends_with(".npy")) continue;
    NamedArray& one = arrays.emplace_back();
    one.name = member.name.substr(0, member.name.size() - 4);
    one.member = std::make_unique<LineSource>(std::move(member.bytes));
    try {
      one.array.emplace(*one.member);
    } catch (const InputError& error) {
      one.fault = error.problem().after(quote(one.name) + ": ");
    }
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

std::vector<NamedArray> arrays_of(Input& input) {
  if (starts_with_bytes(input.lines, "PK\x03\x04")) return arrays_in(whole_archive(input));
  std::vector<NamedArray> arrays;
  if (starts_with_bytes(input.lines, "\x93NUMPY"))
    arrays.push_back({"value", nullptr, NpyArray(input.lines)});
  return arrays;
}

class ArrayRows final : public Container {
 public:
  ArrayRows(Input& input, std::uint64_t rows) : rows_(rows) {
    std::vector<Cell> settings;
    for (NamedArray& one : arrays_of(input)) {
      if (!one.array) continue;
      if (one.array->divide_into(rows)) {
        columns_.push_back({one.name, std::move(one.member), std::move(*one.array)});
      } else if (input.is_setting(one.name)) {
        if (one.array->size_from(0) != 1)
          throw InputError(quote(one.name) + " has not one value for each row");
        one.array->divide_into(1);
        one.array->look_at_row(settings.emplace_back(Cell{.name = one.name}));
      }
    }
    settings_ = std::make_shared<const std::vector<Cell>>(std::move(settings));
  }

  bool next(CellRow& row) override {
    if (taken_ == rows_) {
      for (Column& column : columns_) column.array.finish();
      return false;
    }
    row.cells.resize(columns_.size());
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      row.cells[index].name = columns_[index].name;
      columns_[index].array.look_at_row(row.cells[index]);
    }
    for (Column& column : columns_) column.array.take_row();
    row.settings = settings_;
    row.line = ++taken_;
    return true;
  }

 private:
  struct Column {
    std::string name;
    std::unique_ptr<LineSource> member;
    NpyArray array;
  };

  std::vector<Column> columns_;
  Settings settings_;
  std::uint64_t rows_;
  std::uint64_t taken_ = 0;
};

}  // namespace

std::vector<ArrayShape> list_arrays(Input& input) {
  std::vector<ArrayShape> shapes;
  for (const NamedArray& one : arrays_of(input)) {
    ArrayShape& shape = shapes.emplace_back(ArrayShape{.name = one.name, .fault = one.fault});
    if (!one.array) continue;
    shape.axes = one.array->shape();
    shape.is_text = one.array->is_text();
    for (std::size_t axis = 0; axis <= shape.axes.size(); ++axis)
      shape.sizes.push_back(one.array->size_from(axis));
  }
  return shapes;
}

std::unique_ptr<Container> open_arrays(Input& input, const Framing& framing) {
  return std::make_unique<ArrayRows>(input, framing.array_rows);
}

}  // namespace fourfold::core
