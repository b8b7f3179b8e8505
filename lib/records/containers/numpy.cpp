// NumPy's .npy and .npz files: each array is a field, and each index of its first axes a row.

#include <algorithm>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "records/containers/container.hpp"
#include "records/containers/npy_array.hpp"
#include "records/fields.hpp"
#include "streams/zip_archive.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kMostArrays = 64;

struct NamedArray {
  std::string name;
  std::unique_ptr<LineSource> member;  ///< Null for a file that is one array.
  NpyArray array;
  bool has_positions = false;
};

/// Decides which axes make one row; true if that is a board or a text.
bool find_rows(NpyArray& array, bool may_be_one_row, const ReadOptions& options) {
  const BoardSize board = options.dialect.board;
  const auto is_board = [&](std::size_t axis) {
    const std::uint64_t size = array.size_from(axis);
    return options.planes_are_given
               ? size == std::uint64_t(board.cells()) * options.dialect.layout.cells.planes
               : size > 0 && size % board.cells() == 0 && size <= 3 * std::uint64_t(board.cells());
  };
  const std::size_t axes = array.shape().size();
  if (may_be_one_row && is_board(0) && !(array.is_text() && axes == 1)) {
    array.start_rows_at(0);
    if (options.planes_are_given || is_one_board(array.look_at_row(), board)) return true;
  }
  for (std::size_t axis = 1; axis < axes; ++axis) {
    if (!is_board(axis)) continue;
    array.start_rows_at(axis);
    return true;
  }
  array.start_rows_at(std::min<std::size_t>(axes, 1));
  return array.is_text();
}

class ArrayRows final : public Container {
 public:
  ArrayRows(std::vector<NamedArray> arrays, const ReadOptions& options) {
    const NamedArray* chosen = nullptr;
    for (NamedArray& one : arrays) {
      // 42 labels beside 42 boards are not a board themselves.
      const bool is_label = std::any_of(arrays.begin(), arrays.end(), [&](const NamedArray& other) {
        const auto &ours = one.array.shape(), &theirs = other.array.shape();
        return &other != &one && !ours.empty() && !theirs.empty() && ours[0] == theirs[0] &&
               (other.array.is_text() || other.array.size_from(0) > one.array.size_from(0));
      });
      one.has_positions = find_rows(one.array, !is_label, options);
      if (is_same_name(one.name, options.column)) chosen = &one;
    }
    const bool is_given = chosen != nullptr;
    for (const NamedArray& one : arrays) {
      if (is_given || !one.has_positions || (one.array.is_text() && chosen != nullptr)) continue;
      if (chosen != nullptr && !chosen->array.is_text() &&
          chosen->array.rows() != one.array.rows()) {
        throw InputError(fmt::format("both {} and {} may hold the positions", quote(chosen->name),
                                     quote(one.name)),
                         kOtherColumn);
      }
      chosen = &one;
    }
    if (chosen == nullptr) {
      throw InputError(
          fmt::format("an array of shape ({}) holds no {} boards",
                      fmt::join(arrays[0].array.shape(), ", "), options.dialect.board.name()),
          kOtherBoardSize);
    }
    rows_ = chosen->array.rows();
    name_ = fmt::format("a NumPy array of shape ({})", fmt::join(chosen->array.shape(), ", "));
    for (NamedArray& one : arrays) {
      if (one.array.rows() == rows_) {
        arrays_.push_back(std::move(one));
      } else if (changes_question(one.name)) {
        if (one.array.size_from(0) != 1)
          throw InputError(quote(one.name) + " has not one value for each position");
        settings_.push_back({one.name, one.array.look_at_row()});
      }
    }
  }

  bool next(RawRecord& record) override {
    if (taken_ == rows_) {
      for (NamedArray& one : arrays_) one.array.finish();
      return false;
    }
    record.form = RawRecord::Form::kObject;
    record.settings = settings_;
    for (NamedArray& one : arrays_) {
      std::string text = one.array.look_at_row();
      const bool is_json = text.starts_with('[') ? one.array.row_is_list() : !one.array.is_text();
      record.extras.push_back({one.name, std::move(text), is_json});
    }
    for (NamedArray& one : arrays_) one.array.take_row();
    record.line = ++taken_;
    return true;
  }

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::optional<std::uint64_t> row_count() const override { return rows_; }

 private:
  std::vector<NamedArray> arrays_;
  std::vector<Extra> settings_;
  std::string name_;
  std::uint64_t rows_ = 0;
  std::uint64_t taken_ = 0;
};

/// A zip archive has its table of contents at the end.
StoredBytes whole_archive(ContentLines& input) {
  std::string start;
  if (input.stored()) input.stored()->read(0, 2, start);
  if (start == "PK") return *input.stored();
  const std::string_view bytes = input.all().look_at_bytes(kMostArrayBytes + 1);
  if (bytes.size() > kMostArrayBytes)
    throw InputError("an .npz of more than 256 MiB must be a file of its own, not a pipe");
  return *bytes_of(std::string(bytes))->stored();
}

std::vector<NamedArray> arrays_in(const StoredBytes& archive) {
  std::vector<NamedArray> arrays;
  std::optional<InputError> unreadable;
  for (ZipMember& member : open_zip_members(archive, kMostArrays + 1)) {
    if (!member.name.ends_with(".npy")) continue;
    member.name.resize(member.name.size() - 4);
    auto bytes = std::make_unique<LineSource>(std::move(member.bytes));
    try {
      NpyArray array(*bytes);
      arrays.push_back({member.name, std::move(bytes), std::move(array)});
    } catch (const InputError& error) {
      // Pickled notes beside the boards do no harm, unless the answer needs them.
      unreadable.emplace(error.problem().after(quote(member.name) + ": "));
      if (is_position_name(member.name) || changes_question(member.name) ||
          member.name.starts_with("score"))
        throw InputError(*unreadable);
    }
  }
  if (arrays.size() > kMostArrays) throw InputError("the archive has more than 64 arrays");
  if (!arrays.empty()) return arrays;
  if (unreadable) throw InputError(*unreadable);
  throw InputError("this is a zip archive or an Excel workbook; unpack it, or save it as CSV");
}

/// Asks for a byte only if those before it match, since a pipe may not send more.
bool starts_with_bytes(LineSource& lines, std::string_view signature) {
  for (std::size_t size = 1; size <= signature.size(); ++size) {
    if (lines.look_at_bytes(size) != signature.substr(0, size)) return false;
  }
  return lines.line_number() == 0;
}

}  // namespace

std::unique_ptr<Container> try_numpy(ContentLines& input, const ReadOptions& options) {
  std::vector<NamedArray> arrays;
  if (starts_with_bytes(input.all(), "PK\x03\x04")) {
    try {
      arrays = arrays_in(whole_archive(input));
    } catch (const FormatError&) {
      throw InputError(
          "this is a zip archive or an Excel workbook, and is damaged or cut short; save it again "
          "as CSV or .npz");
    }
  } else if (starts_with_bytes(input.all(), "\x93NUMPY")) {
    arrays.push_back({"array", nullptr, NpyArray(input.all())});
  } else if (options.format == InputFormat::kNumPy) {
    throw InputError("this is not a NumPy file");
  }
  return arrays.empty() ? nullptr : std::make_unique<ArrayRows>(std::move(arrays), options);
}

}  // namespace fourfold::core
