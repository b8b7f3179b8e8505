#include "files/formats/csv.hpp"
#include "files/formats/zip.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

TEST_CASE("a CSV cell stays text", "[formats]") {
  CHECK(csv_cell("=1+1") == "'=1+1");
  CHECK(csv_cell("-2+3") == "'-2+3");
  CHECK(csv_cell("-2.5") == "-2.5");
  CHECK(csv_cell("a,\"b\"\x1b") == "\"a,\"\"b\"\"\\x1b\"");
}

TEST_CASE("the members of an archive read back as written", "[formats]") {
  const ScratchFolder folder;
  const std::vector<std::string> texts{"", "short", std::string(300000, 'x')};
  std::vector<ZipMember> members;
  members.reserve(texts.size());
  for (const std::string& text : texts)
    members.push_back({std::to_string(text.size()), bytes_of(text)});
  File file = File::open_scratch(folder / "archive");
  write_zip(members, file);

  file.seek(0);
  members = open_zip_members(bytes_of(file)->stored().value(), 10);
  REQUIRE(members.size() == texts.size());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    std::string text;
    for (bool more = true; more;) more = members[index].bytes->read(text, {});
    CHECK(members[index].name == std::to_string(text.size()));
    CHECK(text == texts[index]);
  }
}

}  // namespace
}  // namespace fourfold::core
