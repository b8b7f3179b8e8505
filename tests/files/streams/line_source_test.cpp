#include "files/streams/line_source.hpp"

#include "files/streams/trickle.hpp"
#include "plumbing/base/compression.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

TEST_CASE("lines are the same however they are packed and arrive", "[streams]") {
  const std::string plain = "a\r\n\rb\n" + std::string(kLongestLine + 9000, 'x') + "\r\nlast";
  const std::vector<std::size_t> lengths{1, 0, 1, kLongestLine + 1, 4};
  for (const std::string& bytes : {plain, "\xef\xbb\xbf" + plain, compress(plain, 1)}) {
    const std::size_t piece = bytes.size() < plain.size() ? 1 : 60000;
    LineSource lines(text_of(std::make_unique<Trickle>(bytes, piece, true), "input"));
    std::vector<std::size_t> found;
    for (std::string line; lines.await(line, [] {});) found.push_back(line.size());
    CHECK(found == lengths);
    CHECK(lines.line_number() == lengths.size());
  }
}

}  // namespace
}  // namespace fourfold::core
