#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "records/record.hpp"
#include "streams/line_source.hpp"

namespace fourfold {

enum class InputFormat { kAuto, kLines, kGrid, kTable, kJson, kJsonLines };

struct ReadOptions {
  Dialect dialect;
  InputFormat format = InputFormat::kAuto;
  std::string column;  ///< The name, or in a table the number, of the column with the positions.
};

/// How long a reader waits for lines that would show what an earlier one means.
constexpr Wait kLookAhead{250};

/// Finds the records of one form of input.
class FormReader {
 public:
  virtual ~FormReader() = default;
  /// Fills a record that has been cleared.
  virtual Arrival next(RawRecord& record, Wait wait) = 0;
};

/// Takes the next line that is neither blank nor a comment, untrimmed, and numbers the record. A
/// line over the limit sets the record's error. `weak` is set by the comment `# weak`.
Arrival next_content_line(LineSource& lines, std::string_view& line, RawRecord& record, bool& weak,
                          Wait wait);

/// Whether a trimmed line is blank, a comment, a Markdown fence, or a spreadsheet's empty row.
bool is_filler(std::string_view line);

/// Without a comment, or the empty cells that a spreadsheet adds.
std::string_view content_of(std::string_view line);

/// Which of the names is that of the positions: the one asked for, or else the likeliest.
std::optional<std::size_t> find_position_name(const std::vector<std::string>& names,
                                              const std::string& wanted);

// One definition each in line_form.cpp, table_form.cpp and json_form.cpp.

std::unique_ptr<FormReader> read_lines(LineSource& lines, const ReadOptions& options);
/// Null if the lines ahead are not a table. Throws InputError if they are one with no position
/// column.
std::unique_ptr<FormReader> try_table(LineSource& lines, const ReadOptions& options);
/// Null if the text ahead is not JSON.
std::unique_ptr<FormReader> try_json(LineSource& lines, const ReadOptions& options);

}  // namespace fourfold
