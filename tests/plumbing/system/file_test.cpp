#include "testing.hpp"

namespace fourfold::core {
namespace {

TEST_CASE("a replacement file appears whole or not at all", "[system]") {
  const ScratchFolder folder;
  write_file(folder / "book", "old");
  {
    ReplacementFile abandoned(folder / "book");
    abandoned.write("half");
    CHECK_MENTIONS(complaint<FileError>([&] { ReplacementFile second(folder / "book"); }),
                   "another run");
  }
  CHECK(read_file(folder / "book") == "old");
  CHECK(!std::filesystem::exists(folder / "book.partial"));

  std::filesystem::create_symlink(folder / "book", folder / "link");
  ReplacementFile file(folder / "link");
  file.write("new");
  file.commit();
  CHECK(read_file(folder / "book") == "new");
}

}  // namespace
}  // namespace fourfold::core
