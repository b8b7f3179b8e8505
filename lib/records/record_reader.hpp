#pragma once

#include <exception>
#include <memory>

#include "records/containers/container.hpp"
#include "records/survey/survey.hpp"

namespace fourfold::core {

/// The records of one stream of bytes, whatever their container and layout. The same bytes give the
/// same records however slowly they come.
class RecordReader {
 public:
  RecordReader(
      std::unique_ptr<ByteSource> bytes, const std::string& name, ReadOptions options,
      Heartbeat heartbeat = [] {});

  /// If the rest cannot be read at all, there is one last record, whose error says why.
  Arrival next(RawRecord& record, Wait wait);

  // These are known once there has been a record.

  [[nodiscard]] const Dialect& dialect() const { return choice_.dialect; }
  /// The container, the layout and what was assumed, in one line; empty if the file is refused.
  [[nodiscard]] std::string account() const;
  /// Whether it is moves from 1 on lines of their own, which needs no account.
  [[nodiscard]] bool is_plain() const;
  /// 0 if there is no telling.
  [[nodiscard]] double estimated_rows() const;

 private:
  bool read_row(RawRecord& record);
  void survey();
  void visit_later_rows(const RowVisitor& visit) const;

  std::string name_;
  ReadOptions options_;
  Heartbeat heartbeat_;
  ContentLines input_;
  std::unique_ptr<Container> container_;

  std::vector<RawRecord> sample_;
  std::size_t sample_bytes_ = 0;
  bool is_decided_ = false;
  LayoutChoice choice_;

  std::uint64_t rows_read_ = 0;
  std::uint64_t rows_given_ = 0;
  bool has_ended_ = false;
  // What ended the file waits until the rows before it have been given.
  std::optional<RawRecord> refusal_;
  std::exception_ptr damage_;
};

}  // namespace fourfold::core
