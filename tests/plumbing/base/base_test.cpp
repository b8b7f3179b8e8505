#include "plumbing/base/bytes.hpp"
#include "plumbing/base/text.hpp"
#include "testing.hpp"

namespace fourfold::core {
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

TEST_CASE("a front end completes the errors whose cause it knows", "[base]") {
  constexpr Cause kTooWide{"too wide"};
  constexpr Cause kTooLong{"too long"};
  Remedies remedies;
  remedies.add({{kTooWide, "; try --narrow"}, {kTooLong, "--limit", "the limit"}});
  const InputError error("it is too wide", kTooWide);
  CHECK(Remedies().explain(error) == "it is too wide");
  CHECK(remedies.explain(FileError(error.problem().after("a: "))) ==
        "a: it is too wide; try --narrow");
  CHECK(remedies.explain({"the limit.txt: the limit is 3", kTooLong}) ==
        "the limit.txt: --limit is 3");
  CHECK(remedies.explain(InputError("no cause")) == "no cause");
  CHECK(remedies.explain(std::logic_error("not ours")) == "not ours");
}

TEST_CASE("text is made safe for a terminal", "[base]") {
  CHECK(printable("Z\xc3\xbcrich") == "Z\xc3\xbcrich");
  CHECK(printable("\x1b[2J\xc2\x9b\xff") == "\\x1b[2J\\xc2\\x9b\\xff");
  // Overlong, a surrogate, past U+10FFFF, and cut short.
  CHECK(printable("\xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82") ==
        R"(\xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82)");
  CHECK(printable("\xff\U0001F534\n\t\x7f", "\n") == "\\xff\U0001F534\n\\x09\\x7f");
}

}  // namespace
}  // namespace fourfold::core
