#include "checking/proof/version1/format.hpp"

#include "plumbing/base/compression.hpp"

namespace fourfold::core::proof::version1 {

Proof decode_proof(std::string_view bytes) {
  ByteReader in(bytes);
  kSignature.check(in);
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

}  // namespace fourfold::core::proof::version1
