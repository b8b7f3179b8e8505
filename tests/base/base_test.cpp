#include "base/bytes.hpp"
#include "base/text.hpp"
#include "testing.hpp"

namespace fourfold {
namespace {

TEST_CASE("bytes read back as written, and never past their end", "[base]") {
  CHECK(crc32_of("123456789") == 0xcbf43926);
  ByteWriter out;
  out.put(0x0102, 2);
  out.put_varint(300);
  out.put(-5, 1);
  CHECK(out.bytes() == "\x02\x01\xac\x02\xfb");
  ByteReader in(out.bytes());
  CHECK(in.get(2) == 0x0102);
  CHECK(in.get_varint() == 300);
  CHECK(in.get_signed_byte() == -5);
  CHECK_THROWS_AS(in.get(1), FormatError);
}

TEST_CASE("text is made safe for a terminal", "[base]") {
  CHECK(printable("Z\xc3\xbcrich") == "Z\xc3\xbcrich");
  CHECK(printable("\x1b[2J\xc2\x9b\xff") == "\\x1b[2J\\xc2\\x9b\\xff");
}

}  // namespace
}  // namespace fourfold
