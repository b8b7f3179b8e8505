#pragma once

// A container cuts a file into rows of typed cells, as a Framing tells it to. It knows no game.

#include "files/formats/json.hpp"

namespace fourfold::core {

constexpr std::size_t kMostColumns = 65536;
constexpr std::uint64_t kMostPassedLines = 4'000'000;

/// The notes of a run's output keep these numbers.
enum class InputFormat { kAuto, kLines, kGrid, kTable, kJson, kJsonLines, kNumPy, kArff };

/// How a file is cut into rows.
struct Framing {
  InputFormat format = InputFormat::kLines;

  // Lines and tables.
  std::uint64_t header_line = 0;  ///< The rows start after it.
  char delimiter = ',';
  std::vector<std::string> names;

  // Grids.
  int grid_height = 0;
  int grid_width = 0;

  // JSON.
  std::vector<std::string> path;  ///< The keys that lead to the rows, with `*` for each item.
  std::string needed_key;         ///< Lists that do not start with it are passed over.

  std::uint64_t array_rows = 0;

  [[nodiscard]] bool is_table() const {
    return format == InputFormat::kTable || format == InputFormat::kArff;
  }
  [[nodiscard]] bool is_headerless() const {
    return format == InputFormat::kTable && header_line == 0;
  }
  [[nodiscard]] bool is_json() const {
    return format == InputFormat::kJson || format == InputFormat::kJsonLines;
  }
};

/// What a file says around its rows: in a comment, an outer object, or an array of one value.
using Settings = std::shared_ptr<const std::vector<Cell>>;

struct CellRow {
  enum class Kind {
    kCells,
    kLine,            ///< Its one cell is a whole line.
    kPerhapsComment,  ///< It starts like one, but has cells.
    kLateSettings,    ///< It has only settings, which were meant for earlier rows too.
  };

  Kind kind = Kind::kCells;
  std::uint64_t line = 0;
  std::vector<Cell> cells;  ///< A value with no name is called `value`, and its key `key`.
  Settings settings;
  std::string error;
};

class Container {
 public:
  virtual ~Container() = default;
  /// False at the end. It may throw Pending, and is then called again. An InputError refuses the
  /// rest of the file.
  virtual bool next(CellRow& row) = 0;
};

/// An open file.
struct Input {
  LineSource lines;
  /// Its bytes, if it can be read again. Then a look far ahead keeps nobody waiting.
  std::optional<StoredBytes> stored;
  /// Whether a value of that name, outside the rows, is worth keeping.
  std::function<bool(std::string_view)> is_setting;
};

std::unique_ptr<Container> open_container(Input& input, const Framing& framing);

/// What the containers of text have in common.
class TextContainer : public Container {
 public:
  TextContainer(Input& input, Framing framing)
      : input_(input), lines_(input.lines), framing_(std::move(framing)) {}

 protected:
  /// Notes a line that gives no row. A comment may be settings, as `# weak` is `#weak`. Throws
  /// InputError if such lines never seem to end.
  void count_as_passed(std::string_view line);
  /// The same, and takes it.
  void pass_over(std::string_view line);
  /// Starts a row, which is refused if its line is over the limit.
  void start(CellRow& row, CellRow::Kind kind, std::uint64_t line, std::size_t length = 0);
  /// Adds a setting, or replaces the one of that name. False if it was there already.
  bool set(Cell setting);

  Input& input_;
  LineSource& lines_;
  Framing framing_;
  Settings settings_;

 private:
  std::uint64_t lines_passed_ = 0;
  std::uint64_t bytes_passed_ = 0;
};

/// Whether the line is blank, or holds only the empty cells that a spreadsheet adds.
bool is_blank_line(std::string_view line);
bool starts_like_comment(std::string_view line);
/// Without a comment at its end, or a spreadsheet's empty cells.
std::string_view content_of(std::string_view line);
/// Whether the line is a border, a legend or a row of a grid with lines of that length.
bool may_start_grid(std::string_view line, int grid_width);
/// Whether it starts with an empty cell, and is within two cells of that length.
bool is_mistyped_top_row(std::string_view line, int grid_width);

struct ArrayShape {
  std::string name;
  std::vector<std::uint64_t> axes;
  /// For each axis and after the last, how many values one index of the axes before it holds.
  std::vector<std::uint64_t> sizes;
  bool is_text = false;
  std::optional<Problem> fault;  ///< Why it cannot be read.
};

/// The arrays of a NumPy file; none if the input is something else.
std::vector<ArrayShape> list_arrays(Input& input);

/// What the first bytes of a file say about its container.
struct FileStart {
  /// kLines stands for any text that is neither ARFF nor JSON, and kJsonLines for JSON whose first
  /// value is on one line.
  InputFormat format = InputFormat::kLines;
  std::vector<ArrayShape> arrays;
  ParsedJson first_value;
  std::string first_line;  ///< After any comments.
};

/// Throws InputError for a kind of file that is not read, or Pending.
FileStart look_at_start(Input& input, InputFormat given);

std::unique_ptr<Container> open_lines(Input& input, const Framing& framing);
std::unique_ptr<Container> open_table(Input& input, const Framing& framing);
std::unique_ptr<Container> open_json(Input& input, const Framing& framing);
std::unique_ptr<Container> open_arrays(Input& input, const Framing& framing);

}  // namespace fourfold::core
