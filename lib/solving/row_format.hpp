#pragma once

#include <memory>

#include "files/formats/row_writer.hpp"
#include "files/records/read_options.hpp"
#include "solving/fields.hpp"
#include "solving/review.hpp"

namespace fourfold::core {

/// One position on its way from input to output.
struct Row {
  Record record;
  Answer answer;
  Review review;  ///< Instead, if the row is a game.
};

constexpr Cause kColumnLeftOut{"column left out"};

/// Turns rows into output.
class RowFormat {
 public:
  virtual ~RowFormat() = default;

  /// What comes before the rows. Called once, before `format`, with the first record or an empty
  /// one.
  virtual std::string begin(const Record& /*first*/) { return {}; }
  /// Appends the row's lines. Any number of threads may call at once.
  virtual void format(const Row& row, std::string& out) const = 0;
  /// Appends how the row starts in the output of an earlier run, as a RowRunner expects it.
  virtual void expect(const Row& /*row*/, bool /*is_answered*/, std::string& /*out*/) const {}
  /// Says which of the record's other columns has no place in the output, if any.
  [[nodiscard]] virtual std::optional<std::string> left_out(const Record& /*record*/) const {
    return std::nullopt;
  }
};

struct FieldChoice {
  OutputFormat format = OutputFormat::kText;
  std::vector<Field> fields;
  Dialect dialect;
  bool weak = false;
  /// Whether the output says what a reader could not tell: that its scores are outcomes, that its
  /// columns count from 0, and who is to move where one of the user's columns says it otherwise.
  bool is_marked = false;
  /// In text, what takes the place of a refused row instead of a comment.
  std::optional<std::string> refusal;
};

/// Text, csv or jsonl, in which each row gives exactly one, refused or not.
std::unique_ptr<RowFormat> make_row_format(FieldChoice choice);

/// For reviews, a row for each move: its fields are about the position before the move, and further
/// columns about the move.
std::unique_ptr<RowFormat> make_review_table_format(FieldChoice choice);

}  // namespace fourfold::core
