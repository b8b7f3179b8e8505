#include "books/bookgen/journal.hpp"

#include "books/book/format.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// So that damage costs little, and the records after it are found.
constexpr std::size_t kResultsPerJournalRecord = 4096;

int leaf_key_bits(const Coverage& coverage) {
  return HuffmanKey::length(coverage.board(), coverage.ply);
}

std::vector<KeyRange> read_ranges(ByteReader& in, int key_bits) {
  std::vector<KeyRange> ranges;
  for (std::uint64_t left = in.get(2); left > 0; --left) {
    const KeyRange range{read_key(in, key_bits), read_key(in, key_bits)};
    if (range.end < range.first || KeyRange::everything(key_bits).end < range.end ||
        (!ranges.empty() && range.first < ranges.back().end)) {
      throw FormatError("its header is impossible");
    }
    ranges.push_back(range);
  }
  return ranges;
}

[[noreturn]] void refuse_part(const std::string& name) {
  throw InputError(name + " is a part of a book, not a journal");
}

}  // namespace

std::string BookJob::describe() const {
  return coverage.describe() +
         (shard.count > 1 ? fmt::format(", part {}/{}", shard.number, shard.count) : "");
}

std::string encode_job_header(const JobHeader& header, const Signature& kind) {
  ByteWriter out;
  kind.write(out);
  out.put(header.solver_version, 2);
  write_coverage(out, header.job.coverage);
  out.put(header.job.shard.number, 4);
  out.put(header.job.shard.count, 4);
  out.put(header.ranges.size(), 2);
  for (const KeyRange& range : header.ranges) {
    write_key(out, range.first, leaf_key_bits(header.job.coverage));
    write_key(out, range.end, leaf_key_bits(header.job.coverage));
  }
  out.put(header.release.size(), 1);
  out.put_bytes(header.release);
  out.seal();
  return out.bytes();
}

JobHeader decode_job_header(ByteReader& in, const Signature& kind) {
  const int version = kind.check(in);
  const auto solver_version = static_cast<int>(in.get(2));
  BookJob job{read_coverage(in, version),
              {static_cast<std::uint32_t>(in.get(4)), static_cast<std::uint32_t>(in.get(4))}};
  JobHeader header{std::move(job), {}, solver_version, "", version};
  if (version > 1) {
    header.ranges = read_ranges(in, leaf_key_bits(header.job.coverage));
    header.release = in.take(in.get(1));
  }
  in.check_seal("its header");
  const Shard shard = header.job.shard;
  require_in_file(shard.number >= 1 && shard.number <= shard.count, "its header is impossible");
  return header;
}

std::string encode_results(const std::vector<LeafResult>& results) {
  ByteWriter out;
  for (const LeafResult& result : results) {
    out.put_varint(result.leaf);
    out.put(result.bounds.lower, 1);
    out.put(result.bounds.upper, 1);
  }
  return out.bytes();
}

std::vector<LeafResult> decode_results(std::string_view bytes) {
  std::vector<LeafResult> results;
  for (ByteReader in(bytes); in.remaining() > 0;)
    results.push_back({in.get_varint(), {in.get_signed_byte(), in.get_signed_byte()}});
  return results;
}

Journal::Journal(const std::string& path, const JobHeader& header)
    : file_(path, encode_job_header(header)), header_(header) {
  file_.take_header([&](ByteReader& in) {
    const std::string_view bytes = ByteReader(in).take(in.remaining());
    if (bytes.starts_with(kPartSignature.magic())) refuse_part(name());
    header_ = naming_damage(name(), "journal", [&] { return decode_job_header(in); });
    header_bytes_ = bytes.substr(0, in.offset());
    if (header_.job == header.job) return;
    throw InputError(fmt::format(
        "{} holds the unfinished work of another job, {}; finish that, delete the journal, or "
        "choose another output",
        name(), header_.job.describe()));
  });
}

void Journal::replay(const std::function<void(const LeafResult&)>& visit, const Notify& notify) {
  const auto take = [&](std::string_view record) {
    if (record.empty()) refuse_part(name());
    for (const LeafResult& result : decode_results(record)) visit(result);
  };
  file_.replay(take, notify);
}

void Journal::append(const std::vector<LeafResult>& results) {
  for (auto first = results.begin(); first != results.end();) {
    const auto end =
        first + std::min<std::ptrdiff_t>(kResultsPerJournalRecord, results.end() - first);
    file_.append(encode_results({first, end}));
    first = end;
  }
}

}  // namespace fourfold::core
