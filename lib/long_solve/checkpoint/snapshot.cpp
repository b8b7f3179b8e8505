#include "long_solve/checkpoint/snapshot.hpp"

#include "plumbing/base/version.hpp"

namespace fourfold::core::checkpoint {
namespace {

constexpr Signature kSignature{"CKP", 2};
constexpr std::size_t kChecksumBytes = 4;

}  // namespace

void put_item(ByteWriter& out, const Test& test) {
  core::put_item(out, test.position);
  out.put(test.target, 1);
}

void get_item(ByteReader& in, Test& test) {
  core::get_item(in, test.position);
  test.target = in.get_signed_byte();
}

static auto members(Snapshot& it) {
  return std::tie(it.job, it.milliseconds, it.nodes, it.results, it.open);
}

std::string Snapshot::encode() const {
  ByteWriter out;
  kSignature.write(out);
  core::put_item(out, std::string(version()));
  core::put_item(out, *this);
  out.put(solver_version, 2);
  out.seal();
  return out.bytes();
}

Snapshot Snapshot::decode(std::string_view bytes) {
  ByteReader in(bytes);
  const bool is_version_1 = kSignature.check(in) == 1;
  ByteReader whole(bytes);
  whole.take(bytes.size() - kChecksumBytes);
  whole.check_seal("its contents");
  Snapshot snapshot;
  in.take(in.get_varint());  // The release that wrote it.
  core::get_item(in, snapshot);
  if (!is_version_1) snapshot.solver_version = static_cast<int>(in.get(2));
  if (in.remaining() != kChecksumBytes) throw FormatError("its length is wrong");
  return snapshot;
}

}  // namespace fourfold::core::checkpoint
