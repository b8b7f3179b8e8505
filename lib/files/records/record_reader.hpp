#pragma once

#include "files/records/choosing/evidence.hpp"
#include "files/records/record.hpp"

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
  [[nodiscard]] bool is_plain() const { return !container_ || evidence_->account().empty(); }
  /// 0 if there is no telling.
  [[nodiscard]] double estimated_rows() const;

 private:
  void start();
  void choose_layout(bool by_first_row);
  void weigh_later_rows();
  bool read(Record& record);
  void decode_and_count(const RowParts& parts, Record& record, int& excess_of_bad_rows) const;

  std::string name_;
  ReadOptions options_;
  Heartbeat heartbeat_;
  Input input_;
  std::optional<Evidence> evidence_;
  std::unique_ptr<Container> container_;

  CellRow row_;
  RowParts parts_;
  std::uint64_t rows_weighed_ = 0;
  std::uint64_t rows_read_ = 0;
  int excess_of_bad_rows_ = 0;
  bool has_positions_ = false;
  bool has_ended_ = false;
};

/// One position in any spelling, read as a file that holds nothing else. `account`, if given, is
/// told how it was read unless that is plain.
Record read_position(std::string_view text, const ReadOptions& given,
                     std::string* account = nullptr);

}  // namespace fourfold::core
