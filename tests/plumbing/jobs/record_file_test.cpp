#include "plumbing/jobs/record_file.hpp"

#include "testing.hpp"

namespace fourfold::core {
namespace {

const std::vector<std::string> kBodies{"first", "the second", "third one"};

std::string all_records() {
  return encode_record(kBodies[0]) + encode_record(kBodies[1]) + encode_record(kBodies[2]);
}

std::pair<std::vector<std::string>, int> bodies_and_damage(const std::string& bytes) {
  std::vector<std::string> bodies;
  const RecordScan scan =
      scan_records(bytes, [&](std::string_view body) { bodies.emplace_back(body); });
  return {bodies, scan.damaged_stretches};
}

TEST_CASE("a flipped bit costs one record, and is told from a torn end", "[jobs]") {
  const std::size_t second = encode_record(kBodies[0]).size();
  const std::size_t third = second + encode_record(kBodies[1]).size();
  for (std::size_t bit = 8 * second; bit < 8 * third; ++bit) {
    std::string bytes = all_records();
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << bit % 8));
    REQUIRE((bodies_and_damage(bytes) == std::pair(std::vector{kBodies[0], kBodies[2]}, 1)));
  }
  const std::vector first_two{kBodies[0], kBodies[1]};
  for (std::size_t size = third; size < all_records().size(); ++size) {
    for (const std::size_t zeros : {0, 100})
      REQUIRE((bodies_and_damage(all_records().substr(0, size) + std::string(zeros, '\0')) ==
               std::pair(first_two, 0)));
  }
  CHECK((bodies_and_damage(all_records().replace(third + 5, 1, "X")) == std::pair(first_two, 1)));
}

TEST_CASE("a record file is continued after its torn end, and kept only with records", "[jobs]") {
  const ScratchFolder folder;
  std::string notes;
  const auto open_and_append = [&](const std::vector<std::string>& bodies) {
    RecordFile file(folder / "file", "HEAD");
    file.take_header([](ByteReader& in) { in.take(4); });
    file.replay([](std::string_view) {}, [&](const std::string& note) { notes += note; });
    for (const std::string& body : bodies) file.append(body);
  };
  open_and_append({});
  CHECK(!std::filesystem::exists(folder / "file"));
  write_file(folder / "file", "HEAD" + all_records().substr(0, 20));
  open_and_append({kBodies[1], kBodies[2]});
  CHECK(read_file(folder / "file") == "HEAD" + all_records());
  CHECK(notes.empty());
  write_file(folder / "file", "HEAD" + all_records().replace(5, 1, "X"));
  open_and_append({});
  CHECK(notes.find("is damaged in 1 place;") != std::string::npos);
}

}  // namespace
}  // namespace fourfold::core
