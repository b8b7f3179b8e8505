#include "base/compression.hpp"
#include "notation/boards.hpp"
#include "notation/drawing.hpp"
#include "records/cells.hpp"
#include "records/record_reader.hpp"
#include "testing.hpp"

namespace fourfold {
namespace {

using namespace std::string_literals;

/// Gives its bytes one at a time, as the slowest pipe might.
class Trickle final : public ByteSource {
 public:
  explicit Trickle(std::string text) : text_(std::move(text)) {}
  Arrival read(std::string& buffer, Wait /*wait*/) override {
    if (offset_ == text_.size()) return Arrival::kEnded;
    buffer += text_[offset_++];
    return Arrival::kReady;
  }

 private:
  std::string text_;
  std::size_t offset_ = 0;
};

/// Each record as `text`, `text=score` or `line: error`, with a bar between them.
std::string summary(std::unique_ptr<ByteSource> bytes, const ReadOptions& options) {
  RecordReader reader(std::move(bytes), "input", options);
  std::string text;
  RawRecord raw;
  Record record;
  for (Arrival arrival{}; (arrival = reader.next(raw, Wait{})) != Arrival::kEnded;) {
    if (arrival == Arrival::kNotYet) continue;
    interpret(raw, options.dialect, record);
    text += text.empty() ? "" : "|";
    text += record.error.empty() ? record.text : std::to_string(raw.line) + ": " + record.error;
    if (record.known)
      text += (record.known->weak ? "~" : "=") + std::to_string(record.known->value);
  }
  return text;
}

std::string read(const std::string& text, const ReadOptions& options = {}) {
  std::string whole = summary(bytes_of(text), options);
  if (text.size() < 10000) CHECK(summary(std::make_unique<Trickle>(text), options) == whole);
  return whole;
}

const std::string kFlat = "...............................o.....oxx..";
const std::string kCells =
    "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,2,1,1,0,0";

TEST_CASE("every spelling of moves gives the same position", "[records]") {
  for (const char* text : {"4453", "ddec", "DDEC", "4,4,5,3", "4 4 5 3", "4, 4, 5, 3", "d d e c"}) {
    CHECK(format_flat(played(text)) == kFlat);
  }
  CHECK(play_moves("3342", Board(), true) == played("4453"));
  CHECK(played("10,4,12", Board(12, 4)) == played("jdl", Board(12, 4)));
  CHECK(played("10", Board(12, 4)) == played("j", Board(12, 4)));
  CHECK(played("START") == Position());
}

TEST_CASE("the last field is a score only where the manual says so", "[records]") {
  CHECK(read("4453 -2\n4453 2\n4,4,5 3\n4 4 5 3\n4 4 5 +3\n7 2\nddec 0\n4453,1\n4,4\n") ==
        "4453=-2|4453=2|4,4,5=3|4,4,5,3|4,4,5=3|7=2|ddec=0|4453=1|4,4");
  CHECK(read("7 2\n", {{.has_scores = false}}) == "7,2");
  CHECK(read("4 4 5 3\n", {{.has_scores = true}}) == "4,4,5=3");
  CHECK(read("44 1\n 1\n") == "44=1|start=1");
  CHECK(read(" 44\n 1\n") == "44|1");
  CHECK(read("# weak\n44 1\n") == "44~1");
  CHECK(read("44 -3..5\n45 ~4\n4 -4 -2 -2 -1 -2 -2 -4\n") == "44|45|4=-1");
}

TEST_CASE("ordinary untidiness changes nothing", "[records]") {
  for (const std::string& text :
       {"4453\n12"s, "4453\r\n12\r\n"s, "4453\r12\r"s,
        "\xef\xbb\xbf"
        "4453\n12\n"s,
        "# note\n\n  4453\t\n\n12 # why\n"s, "\"4453\"\n'12\n"s, "4453;;\n;;\n12;;\n"s,
        "\xff\xfe"
        "4\0"
        "4\0"
        "5\0"
        "3\0\r\0\n\0"
        "1\0"
        "2\0"s,
        compress("4453\n", 1) + compress("12\n", 1), "Moves\n4453\n12\n"s,
        "My games\n\nid;Move List\n1;4453\n2; \"12\"\n"s,
        "note\tposition\n\"a\nb\"\t4453\nc\t12.0\n"s, "{\"moves\": \"4453\"}\n\n{\"Moves\": 12}\n"s,
        "[\n {\"moves\": \"4453\", \"x\": [\"]\"]},\n \"12\"\n]\n"s,
        "{\n\"name\": \"n\",\n\"positions\": [\"4453\", \"12\"]\n}"s}) {
    INFO(text);
    CHECK(read(text) == "4453|12");
  }
}

TEST_CASE("a JSON object may wrap a list of any length", "[records]") {
  const std::string padding(100000, ' ');
  std::string list;
  for (int item = 0; item < 12; ++item) list += R"({"moves": "4"},)" + padding;
  const std::string start = R"({"tags": ["a["], "games": [)" + list + R"({"moves": "5"}])";
  const std::string all = "4|4|4|4|4|4|4|4|4|4|4|4|5";
  CHECK(read(start + "}") == all);
  CHECK(read(start + ",\n\"more\": [\"1\", {}]}\n\"6\"") == all + "|6");
  for (const char* end : {"", ", \"more\": 1"})
    CHECK(read(start + end) == all + "|1: the JSON ends before its closing bracket");
  CHECK_MENTIONS(read(R"({"moves": "4", "notes": [)" + list + "{}]}"), "longer than 1 MiB");
}

TEST_CASE("boards without a move order are read in each form", "[records]") {
  const std::string uci =
      "b,b,b,b,b,b,b,b,b,b,b,b,o,b,b,b,b,b,x,o,b,b,b,b,x,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b";
  CHECK(read(uci + ",loss\n") == kFlat + "~-1");
  CHECK(read("{\"board\": [" + kCells + "], \"mark\": 1, \"score\": -2}") == kFlat + "=-2");
  CHECK(read("{\"observation\": {\"board\": [" + kCells + "]}}") == kFlat);
  CHECK(read(kCells + "\n" + kFlat + " 3\n") == kFlat + "|" + kFlat + "=3");
  CHECK(read("[0.0,\"0\"," + kCells.substr(4) + "]\n") == kFlat);
  CHECK(read("```json\n[\n\"" + kFlat + "\"\n]\n```\n") == kFlat);
  CHECK(read(draw_board(played("4453")) + "1 2 3 4 5 6 7\n") == kFlat + "|1,2,3,4,5,6,7");
  CHECK(read("0000000\n0000000\n0000000\n0000000\n0002000\n0021100\n") == kFlat);
  CHECK(read("..oxx..\n...o...\n.......\n.......\n.......\n.......\n",
             {{.bottom_row_first = true}}) == kFlat);
  CHECK(parse_flat(std::string(41, '.') + "o", Board()) == played("7"));
}

TEST_CASE("a bad line is refused by number and cause, and the rest is read", "[records]") {
  const std::string empty_rows(28, '.');
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"4444444", "move 7 goes into a full column"},
           {"4483", "move 3 is column 8, and the board has 7; --board"},
           {"12121212", "the game ended on move 7"},
           {"121212138", "the game ended on move 7"},
           {"4407", "--zero-based"},
           {"44x3", "move 3 is 'x'"},
           {"4\x1b", "'\\x1b'"},
           {"2.25258E+36", "spreadsheet"},
           {"2,25E+36", "spreadsheet"},
           {"555422433323451000000", "spreadsheet"},
           {empty_rows + "x.......o.....", "nothing under it"},
           {"xo....." + empty_rows + ".......", "--bottom-first"},
           {empty_rows + ".......xx.x...", "too many stones"},
           {empty_rows + "ooo....xxxx..o", "the side to move already has four"},
           {empty_rows + "xo", "the board has 30 cells"},
           {"| . . . . . . . |", "the grid has 1 rows"},
           {std::string(kLongestLine + 1, '1'), "longer than 1 MiB"}}) {
    const std::string result = read("12\n" + line + "\n34\n");
    CHECK_MENTIONS(result, cause);
    CHECK(result.starts_with("12|2: "));
    CHECK(result.ends_with("|34"));
  }
}

TEST_CASE("a bad row or value never takes its neighbours with it", "[records]") {
  CHECK(read("moves,n\n12,\"open\n34,\"b\"\n") == "2: a quote is never closed|34");
  CHECK(read("moves,n\n4,4,5\n34,b\n") == "2: the row has 3 cells, but the header has 2|34");
  CHECK(read("{\"moves\": \"12\n{\"moves\": \"34\"}\n") ==
        "1: '{\"moves\": \"12' is not valid JSON|34");
  CHECK(read("[\n{\"id\": 1},\n{\"moves\": \"34\"}\n]") ==
        "2: no key is named position, moves or board; --column picks one|34");
  CHECK(read("[{\"moves\": \"34\"},\n") == "34|2: the JSON ends before its closing bracket");
  CHECK_MENTIONS(read("{\"moves\":" + std::string(65, '[') + std::string(65, ']') + "}\n"),
                 "more than 64 deep");
  CHECK_MENTIONS(read("{\"board\": [" + kCells.substr(0, 80) + "1,0], \"mark\": 1}"), "mark says");
}

TEST_CASE("an unfamiliar table names the flag that settles it", "[records]") {
  CHECK_MENTIONS(read("id,line\n1,4453\n"), "--column");
  CHECK_MENTIONS(read("game7,4453,won\n"), "--column");
  CHECK(read("4453,oops\n12\n").ends_with("|12"));
  CHECK(read("id,line\n1,4453\n", {.column = "Line"}) == "4453");
  CHECK(read("id,line\n1,4453\n", {.column = "2"}) == "4453");
  CHECK(read("game7,4453,won\n", {.column = "2"}) == "4453");
  CHECK_MENTIONS(read("id,moves\n1,4453\n", {.column = "line"}), "no column is named 'line'");
}

TEST_CASE("cut or damaged compressed input is an error", "[records]") {
  const std::string packed = compress("4453\n12\n", 1);
  CHECK_MENTIONS(complaint<FileError>([&] { read(packed.substr(0, packed.size() - 2)); }),
                 "input: not a usable file: it is cut short");
  CHECK_MENTIONS(complaint<FileError>([&] { read("\x1f\x8b garbage here"); }), "gzip");
}

TEST_CASE("columns count from 0 only with a 0 and no last column", "[records]") {
  const auto from_zero = [](const std::string& text) {
    RecordReader reader(bytes_of(text), "input", {});
    return counts_from_zero(reader, {}, [] {});
  };
  CHECK(from_zero("33\n3042 7\n"));
  CHECK(from_zero("id,moves\n7,3042\n"));
  CHECK(!from_zero("3042\n17\n"));
  CHECK(!from_zero("3342 0\n"));
  CHECK(!from_zero(kCells + "\n44\n"));
}

TEST_CASE("a CSV cell stays text", "[records]") {
  CHECK(csv_cell("=1+1") == "'=1+1");
  CHECK(csv_cell("-2+3") == "'-2+3");
  CHECK(csv_cell("-2.5") == "-2.5");
  CHECK(csv_cell("a,\"b\"\x1b") == "\"a,\"\"b\"\"\\x1b\"");
}

}  // namespace
}  // namespace fourfold
