#include "proof/proof.hpp"

#include "base/bytes.hpp"
#include "base/compression.hpp"

namespace fourfold {
namespace {

constexpr Signature kProofSignature{"PRF", 1};
constexpr int kCompressionLevel = 17;

}  // namespace

std::string encode_proof(const Proof& proof) {
  ByteWriter out;
  kProofSignature.write(out);
  out.put(proof.width, 1);
  out.put(proof.height, 1);
  out.put(proof.moves.size(), 1);
  for (const int column : proof.moves) out.put(column, 1);
  out.put(proof.score, 1);
  for (const Strategy* strategy : {&proof.of_mover, &proof.of_waiter}) {
    const std::string frame = compress(*strategy, kCompressionLevel);
    out.put_varint(frame.size());
    out.put_bytes(frame);
  }
  out.seal();
  return out.bytes();
}

Proof decode_proof(std::string_view bytes) {
  ByteReader in(bytes);
  kProofSignature.check(in);
  Proof proof{.width = in.get_byte(), .height = in.get_byte()};
  proof.moves.resize(in.get_byte());
  for (int& column : proof.moves) column = in.get_byte();
  proof.score = in.get_signed_byte();
  const std::string_view of_mover = in.take(in.get_varint());
  const std::string_view of_waiter = in.take(in.get_varint());
  in.check_seal("the proof");
  if (in.remaining() > 0) throw FormatError("it goes on after its end");
  if (proof.width < 4 || proof.height < 4 || proof.width * (proof.height + 1) > 128)
    throw FormatError("its board is impossible");
  proof.of_mover = decompress(of_mover, kMostChoices);
  proof.of_waiter = decompress(of_waiter, kMostChoices);
  return proof;
}

}  // namespace fourfold
