#pragma once

#include <memory>

#include "records/choosing/evidence.hpp"
#include "records/choosing/trial.hpp"
#include "records/record.hpp"

namespace fourfold::core {

/// The records of one stream of bytes, whatever their container and layout. The same bytes give the
/// same records however slowly they come.
class RecordReader {
 public:
  RecordReader(
      std::unique_ptr<ByteSource> bytes, const std::string& name, ReadOptions options,
      Heartbeat heartbeat = [] {});

  /// Sets all but the record's source. Throws FileError.
  Arrival next(Record& record, Wait wait);

  // These are known once there has been a record.

  /// The container and the layout, in one line; empty if the file is refused.
  [[nodiscard]] std::string account() const;
  /// Whether it is moves from 1 on lines of their own, which needs no account.
  [[nodiscard]] bool is_plain() const { return !evidence_ || evidence_->account().empty(); }
  /// 0 if there is no telling.
  [[nodiscard]] double estimated_rows() const;

 private:
  std::optional<Doubt> start();
  Layout find_positions(std::size_t rows);
  std::optional<Doubt> weigh_first_rows(const Layout& layout, std::size_t rows);
  void weigh_later_rows();
  bool read(Record& record);
  /// Counts a row. Gives the doubt if there have been too many bad ones.
  std::optional<Doubt> count(const Record& record, int& excess) const;
  void end_with(const Doubt& doubt, bool is_about_layout, Record& record);

  std::string name_;
  ReadOptions options_;
  Heartbeat heartbeat_;
  Input input_;
  std::optional<Evidence> evidence_;
  std::unique_ptr<Container> container_;

  CellRow row_;
  RowParts parts_;
  std::size_t rows_to_first_ = 1;
  std::uint64_t rows_weighed_ = 0;
  std::uint64_t rows_read_ = 0;
  int excess_of_bad_rows_ = 0;
  bool has_positions_ = false;
  bool has_ended_ = false;
};

/// One position in any spelling, read as a file that holds nothing else. `account`, if given, is
/// told how it was read unless that is plain.
Record read_position(std::string_view text, const ReadOptions& options,
                     std::string* account = nullptr);

}  // namespace fourfold::core
