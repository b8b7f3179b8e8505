#include "bookgen/journal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "book/format.hpp"

namespace fourfold {
namespace {

constexpr Signature kJournalSignature{"JRN", 1};

/// The next record's findings as bytes, or nothing if it is torn or damaged.
std::optional<std::string_view> take_record(ByteReader& in) {
  ByteReader record(ByteReader(in).take(in.remaining()));
  try {
    const std::string_view findings = record.take(record.get(4));
    record.check_seal("a record");
    in.take(record.offset());
    return findings;
  } catch (const FormatError&) {
    return std::nullopt;
  }
}

/// A crash while the header was written leaves its start, or zeros.
bool is_torn_header(std::string_view bytes, std::string_view header) {
  return (bytes.size() < header.size() && header.starts_with(bytes)) ||
         bytes.find_first_not_of('\0') == std::string_view::npos;
}

}  // namespace

bool Job::same_as(const Job& other) const {
  return encode_journal_header({*this}) == encode_journal_header({other});
}

std::string Job::describe() const {
  return fmt::format("{} {} book to ply {} from {}{}", coverage.weak ? "a weak" : "an exact",
                     coverage.board().name(), coverage.ply,
                     coverage.root.stones() == 0
                         ? "the start"
                         : fmt::format("a root of {} stones (key {:x})", coverage.root.stones(),
                                       folded_huffman_key(coverage.root).low),
                     shard.count > 1 ? fmt::format(", part {}/{}", shard.number, shard.count) : "");
}

std::string encode_journal_header(const JournalHeader& header) {
  ByteWriter out;
  kJournalSignature.write(out);
  out.put(header.solver_version, 2);
  write_coverage(out, header.job.coverage);
  out.put(header.job.shard.number, 4);
  out.put(header.job.shard.count, 4);
  out.seal();
  return out.bytes();
}

JournalHeader decode_journal_header(ByteReader& in) {
  kJournalSignature.check(in);
  JournalHeader header;
  header.solver_version = static_cast<int>(in.get(2));
  header.job = {read_coverage(in),
                {static_cast<std::uint32_t>(in.get(4)), static_cast<std::uint32_t>(in.get(4))}};
  in.check_seal("its header");
  if (header.job.shard.number < 1 || header.job.shard.number > header.job.shard.count) {
    throw FormatError("its header is impossible");
  }
  return header;
}

void write_findings(ByteWriter& out, const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    out.put_varint(finding.leaf);
    out.put(finding.bounds.lower, 1);
    out.put(finding.bounds.upper, 1);
  }
}

std::vector<Finding> read_findings(ByteReader& in) {
  std::vector<Finding> findings;
  while (in.remaining() > 0) {
    findings.push_back({in.get_varint(), {in.get_signed_byte(), in.get_signed_byte()}});
  }
  return findings;
}

std::string encode_record(const std::vector<Finding>& findings) {
  ByteWriter body;
  write_findings(body, findings);
  ByteWriter out;
  out.put(body.bytes().size(), 4);
  out.put_bytes(body.bytes());
  out.seal();
  return out.bytes();
}

bool read_records(ByteReader& in, const std::function<void(const Finding&)>& visit) {
  bool ended = false;
  while (const auto record = take_record(in)) {
    ByteReader findings(*record);
    for (const Finding& finding : read_findings(findings)) visit(finding);
    ended = record->empty();
  }
  return ended;
}

Journal::Journal(const std::string& path, const Job& job)
    : path_(path), file_(File::open_to_append(path)) {
  file_.lock();
  const std::string header = encode_journal_header({job});
  const FileContents contents(path);
  if (is_torn_header(contents.bytes(), header)) {
    file_.truncate(0);
    file_.write(header);
    file_.sync();
    sync_folder_of(path);
    return;
  }
  ByteReader in(contents.bytes());
  const JournalHeader found =
      naming_damage(contents.name(), "journal", [&] { return decode_journal_header(in); });
  if (!found.job.same_as(job)) {
    throw InputError(fmt::format(
        "{} holds the unfinished work of another job, {}; finish that, delete the journal, or "
        "choose another output",
        name(), found.job.describe()));
  }
  solver_version_ = found.solver_version;
  worth_keeping_ = in.remaining() > 0;
}

Journal::~Journal() {
  if (!worth_keeping_) unlink(path_.c_str());
}

bool Journal::replay(const std::function<void(const Finding&)>& visit) {
  const FileContents contents(path_);
  ByteReader in(contents.bytes());
  const bool is_part = naming_damage(name(), "journal", [&] {
    decode_journal_header(in);
    return read_records(in, visit);
  });
  file_.truncate(in.offset());
  return is_part;
}

void Journal::append(const std::vector<Finding>& findings) {
  // Nothing after a torn record would ever be read.
  if (findings.empty() || torn_) return;
  worth_keeping_ = true;
  torn_ = true;
  file_.write(encode_record(findings));
  torn_ = false;
}

}  // namespace fourfold
