#include "files/records/reading.hpp"
#include "files/formats/json.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/drawing.hpp"
#include "plumbing/base/compression.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/random.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

using namespace std::string_literals;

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
  const auto given = [](LineScores rule) {
    return ReadOptions{.layout = {.line_scores = rule}, .line_scores_are_given = true};
  };
  CHECK(read("4453 -2\n4453 2\n4,4,5 3\n4 4 5 3\n4 4 5 +3\n7 2\nddec 0\n4453,1\n4,4\n",
             given(LineScores::kOptional)) ==
        "4453=-2|4453=2|4,4,5=3|4,4,5,3|4,4,5=3|7=2|ddec=0|4453=1|4,4");
  CHECK(read("7 2\n", given(LineScores::kNever)) == "7,2");
  CHECK(read("4 4 5 3\n", given(LineScores::kAlways)) == "4,4,5=3");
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
  CHECK(read(repeated("[0, 0, 0, 0, 0, 0, 0]\n", 4) +
             "[0, 0, 0, 2, 0, 0, 0]\n[0, 0, 2, 1, 1, 0, 0]\n") == kFlat);
  CHECK(read("0000000\n0000000\n0000000\n0000000\n0002000\n0021100\n") == kFlat);
  CHECK(read("..oxx..\n...o...\n.......\n.......\n.......\n.......\n") == kFlat);
  CHECK(read_position(std::string(41, '.') + "o", {}).position == played("7"));
}

TEST_CASE("a bad line is refused by number and cause, and the rest is read", "[records]") {
  const std::string empty_rows(28, '.');
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"4444444", "move 7 goes into a full column"},
           {"4483", "move 3 is column 8, and the board has 7"},
           {"12121212", "the game ended on move 7"},
           {"121212138", "the game ended on move 7"},
           {"4407", "columns count from 1"},
           {"44x3", "move 3 is 'x'"},
           {"4\x1b", "'\\x1b'"},
           {"2.25258E+36", "spreadsheet"},
           {"2,25E+36", "spreadsheet"},
           {"555422433323451000000", "spreadsheet"},
           {empty_rows + "x.......o.....", "nothing under it"},
           {"Total", "a row of totals"},
           {"n/a", "'n/a' is not a position"},
           {"44\xc3\xa9", "move 3 is '\xc3\xa9'"},
           {"4453 abc", "'abc' is no score"},
           {"4453 (5)", "'(5)' is no score"},
           {"44 53", "'53' is no score"},
           {"2113665 4227330", "'4227330' is no score"},
           {"1. d1 d3", "lands in another row"},
           {empty_rows + ".......xx.x...", "too many stones"},
           {empty_rows + "ooo....xxxx.oo", "the side to move already has four"},
           {empty_rows + "xo", "the board has 30 cells"},
           {"| . . . . . . . |", "the board has 7 cells"},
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
        "2: no key is named position, moves or board|34");
  CHECK(read("[{\"moves\": \"34\"},\n") == "34|2: the JSON ends before its closing bracket");
  CHECK_MENTIONS(read("{\"moves\":" + std::string(65, '[') + std::string(65, ']') + "}\n"),
                 "more than 64 deep");
  CHECK_MENTIONS(read("{\"board\": [" + kCells.substr(0, 80) + "1,0], \"mark\": 1}"), "mark says");
}

TEST_CASE("an unfamiliar table is refused unless one column plainly holds positions", "[records]") {
  CHECK_MENTIONS(read("id,line\n1,4453\n"), "no column is named position");
  CHECK_MENTIONS(read("game7,4453,won\n"), "no header");
  CHECK(read("id,line\n1,32164625\n2,44\n") == "32164625|44");
  CHECK_MENTIONS(read("from,to\n3216462,32164625\n"), "both 'from' and 'to'");
  CHECK_MENTIONS(read("position,moves\n4453,32164625\n"), "both 'position' and 'moves'");
  CHECK(read("position,moves\n4453,4453\n") == "4453");
  CHECK(read("32164625,1\n44,2\n", {.column = "1"}) == "32164625|44");
  CHECK(read("4,4,5\t2\n", {.column = "1", .delimiter = '\t'}) == "4,4,5");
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

TEST_CASE("columns count from 0 only with more than a stray 0", "[records]") {
  const auto from_zero = [](const std::string& text) {
    RecordReader reader(bytes_of(text), "input", {});
    Record record;
    reader.next(record, Wait{});
    return record.zero_based;
  };
  CHECK(from_zero(repeated("33\n", 1000) + "30\n303\n0\n" + repeated("03\n", 6)));
  CHECK(!from_zero(repeated("33\n", 1000) + "30\n"));
  CHECK(!from_zero(repeated("37\n", 1000) + "30\n"));
  CHECK(!from_zero(repeated("0 0 1 2 0 0 0 0\n", 7)));
  CHECK(from_zero("03\n3042 7\n"));
  CHECK(from_zero("id,moves\n7,3040\n"));
  CHECK(!from_zero("3042\n17\n"));
  CHECK(!from_zero("3342 0\n"));
  CHECK(!from_zero(kCells + "\n44\n"));
}

TEST_CASE("a file's other lines tell a last move from a score", "[records]") {
  CHECK(read_file_of("4 4 5 3\n4 4 5\n4 4\n") == "4,4,5,3|4,4,5|4,4");
  CHECK(read_file_of("4 4 5 2\n4 4 5 3 -2\n") == "4,4,5=2|4,4,5,3=-2");
  CHECK(read_file_of("4 4 5 2\n3 2 1 6 4 6 2 5 11\n") == "4,4,5=2|3,2,1,6,4,6,2,5=11");
  CHECK(read_file_of(repeated("4 4 5\n", 9) + "4 4 8\n")
            .ends_with("4,4,5|10: move 3 is column 8, and the board has 7"));
  CHECK_MENTIONS(read_file_of("4 4 5\n4 4 8\n"), "as a position and its score");
  CHECK(read("32164625 11 5120 912\n445 2 37 150\n") == "32164625=11|445=2");
  CHECK_MENTIONS(read_file_of("4 4 -1\n44 4 1\n444 4 -1\n"), "may hold the scores");
  CHECK(read_file_of("4 4 -1\n44 4 1\n444 4 -1\n", {.layout = {.score_column = "3"}}) ==
        "4=-1|44=1|444=-1");
}

TEST_CASE("moves are found in links, keys and numbered lists", "[records]") {
  CHECK(read("https://example.org/?pos=4453&x=1\nhttps://example.org/?pos=\n") == "4453|start");
  CHECK(read("1. d1 d2 2.e1 c1\n1. 4 4 2. 5\n") == "4453|445");
  CHECK(read("4453\xc2\xa0-2\n") == "4453=-2");
  CHECK(read(R"({"4453": -2, "": 1})") == "4453=-2|start=1");
  CHECK(read(R"({"a": {"moves": "4453221"}, "b": {"moves": "1212343"}})") == "4453221|1212343");
  CHECK(read(R"({"1": {"moves": "4453"}, "2": {"moves": "12"}})") == "4453|12");
  CHECK(read_file_of("position,moves\n1,4453\n2,445\n") == "4453|445");
}

TEST_CASE("a known score is read in any spelling, or refuses its row", "[records]") {
  CHECK(read("moves;score\n44;5.00\n44;5e+00\n44;5,0\n44;\n44;-3..5\n") == "44=5|44=5|44=5|44|44");
  for (const std::string score : {"(5)", "abc", "5.5", "NaN"}) {
    const std::string table = "moves,score\n44," + score + "\n";
    CHECK_MENTIONS(read(table), "cannot be read as a score");
    CHECK(read(table, {.needs_scores = false}) == "44");
  }
}

TEST_CASE("what changes the question is honoured or refused", "[records]") {
  const auto object = [](const std::string& more) {
    return "{\"board\": [" + kCells + "], " + more + "}\n";
  };
  const std::string swapped = "...............................x.....xoo..";
  for (const char* second :
       {R"("mark": 2)", R"("current_player": 2)", R"("To Move": "o")", R"("turn": 2)"})
    CHECK(read(object(second)) == swapped);
  for (const char* first :
       {R"("player": "Ann")", R"("turn": 4)", R"("to_play": 0)", R"("rows": 6)"})
    CHECK(read(object(first)) == kFlat);
  CHECK(read(kFlat + " o\n") == swapped);
  CHECK_MENTIONS(read(object(R"("to_move": "me")")), "neither side");
  CHECK_MENTIONS(read(object(R"("inarow": 5)")), "inarow is 5");
  CHECK_MENTIONS(read(object(R"("configuration": {"rows": 7, "columns": 6})")), "6x7");
  CHECK_MENTIONS(read("moves,inarow\n44,3\n"), "inarow is 3");
  CHECK_MENTIONS(read(R"({"positions": ["44"], "inarow": 5})"), "inarow is 5");
  const std::string long_list = repeated("\"44\"," + std::string(100000, ' '), 12);
  CHECK_MENTIONS(read("{\"positions\": [" + long_list + "\"4\"], \"inarow\": 5}"), "inarow is 5");
  // The mark in a replay is the observer's.
  const std::string step = "[{\"observation\": " + object(R"("mark": 2)") + "}, {}]";
  CHECK(read("{\"steps\": [" + step + "," + step + "]}") == kFlat + "|" + kFlat);
}

TEST_CASE("a row is read only in the game that it names", "[records]") {
  const ReadOptions five{.dialect = {Board(7, 6, 5)}};
  CHECK(read("moves,inarow\n12121234,5\n", five) == "12121234");
  CHECK(read("moves\n1212121276\n", five) == "1212121276");
  CHECK_MENTIONS(read("moves,inarow\n121212123,5\n"),
                 "inarow is 5, but the game being solved is four in a row");
  CHECK_MENTIONS(read("moves,inarow\n44,4\n", five), "use the length 4");
  CHECK_MENTIONS(read("moves,inarow\n44,9\n"), "only 3 to 6");
  // With four in a row, the game would have ended before x could move again.
  const std::string board = std::string(28, '.') + "ooo....xxxx..o";
  const std::string row = R"({"inarow": 5, "board": ")" + board + "\"}\n";
  CHECK(read(row + row + row, five) == board + '|' + board + '|' + board);
  CHECK(read(row + row + row).starts_with("1: inarow is 5"));
}

TEST_CASE("a mistyped line of a grid is named", "[records]") {
  const std::string top = repeated(".......\n", 4);
  const std::string sound = top + "...y...\n..yrr..\n";
  CHECK(read(top + ".......\n..ry....\n") == "1: row 6 of the grid is not 7 cells");
  CHECK(read(sound + top + "...y..\n..ry...\n12\n") ==
        kFlat + "|7: row 5 of the grid is not 7 cells|12");
  const std::string slip = std::string(GENERATE(5, 6, 8), '.') + sound.substr(7);
  CHECK(read(slip) == "1: row 1 of the grid is not 7 cells");
  CHECK(read(sound + slip + sound) == kFlat + "|7: row 1 of the grid is not 7 cells|" + kFlat);
  CHECK(read(sound + top + "444444\n") == kFlat + "|7: the grid has 4 rows, not 6|444444");
}

TEST_CASE("a mistyped top row is named despite a comment or no-break spaces", "[records]") {
  const std::string rest = '\n' + repeated(".......\n", 3) + "...y...\n..yrr..\n";
  for (const std::string& top : {"...... # 1"s, repeated(".\xc2\xa0", 6)})
    CHECK(read(top + rest) == "1: row 1 of the grid is not 7 cells");
}

TEST_CASE("a long line is passed over while later rows are weighed", "[records]") {
  const std::string text = repeated("44\n", 300) + std::string(3 * kLongestLine, '1') + "\n45\n";
  CHECK(read(text).ends_with("44|301: the line is longer than 1 MiB|45"));
}

TEST_CASE("every row gives a result or a refusal", "[records]") {
  CHECK(read("id,moves\n#1,4453\n# a comment, in words\n#2,12\n") == "4453|12");
  CHECK(read("note,moves\n// first,4453\n// a comment\n") == "4453");
  CHECK(read("note,moves\n// first,n/a\n") == "2: 'n/a' is not a position");
  CHECK(read("\"id\",\"moves\"\n\"#1\",\"4453\"\n") == "4453");
  CHECK(read("url\nhttps://example.org/?pos=4453\n") == "4453");
  CHECK(read("game,moves\n445326611772,12\n") == "445326611772");
  CHECK(read("#,moves\n#1,4453\n") == "4453");
  CHECK(read("#1,32164625\n#2,12\n") == "32164625|12");
  CHECK(read("moves,n\n#N/A,1\n") == "2: '#N/A' is not a position");
  CHECK_MENTIONS(read("id,moves\n1,44\nTotal,\n"), "3: this is a row of totals");
  CHECK(read("[\n\"44,\n\"12\"\n]\n") == "2: '\"44,' is not valid JSON|12");
}

TEST_CASE("the other fields keep their text", "[records]") {
  RecordReader reader(
      bytes_of(R"({"moves": "4", "id": 123456789012345678901234567890, "x": [NaN, 1.10]})"),
      "input", {});
  Record record;
  REQUIRE(reader.next(record, Wait{}) == Arrival::kReady);
  CHECK(to_json(object_of(record.extras)) ==
        R"({"id":123456789012345678901234567890,"x":[null,1.10]})");
}

TEST_CASE("input past a limit is given up", "[records]") {
  const auto endless = [](const std::string& start, const std::string& piece) {
    const auto read = [=](std::uint64_t offset, std::size_t /*count*/, std::string& buffer) {
      buffer += offset == 0 ? start : piece;
    };
    return summary(bytes_of(StoredBytes{0, read}), {.one_based = true});
  };
  const std::string blanks(1000, ' ');
  CHECK_MENTIONS(endless("moves,n\n4,1\n", std::string(kLongestLine, '1')), "more than 64 MiB");
  CHECK_MENTIONS(endless("\n", repeated("#" + blanks + "\n", 60)), "blank lines or comments go on");
  CHECK(read_file_of(repeated("#note\n", 1000) + "4453\n") == "4453");
  CHECK_MENTIONS(read_file_of("moves" + std::string(kMostColumns, ',') + "\n4\n"),
                 "more than 65536 columns");
}

TEST_CASE("the number of rows in a compressed file is known from its start", "[records]") {
  Random random(1);
  std::string text;
  for (int line = 0; line < 100000; ++line)
    text += std::to_string(1000000 + random.below(9000000)) + '\n';
  RecordReader reader(bytes_of(compress(text, 1)), "input", {.notation_is_given = true});
  Record record;
  reader.next(record, Wait{});
  CHECK(std::abs(reader.estimated_rows() - 100000) < 5000);
}

TEST_CASE("rows that speak for another layout end the run", "[records]") {
  const auto piped = [](const std::string& text) {
    return summary(std::make_unique<Trickle>(text, 5, true), {});
  };
  const std::string o_ahead = std::string(41, '.') + "o\n";
  const std::string both_begin = kFlat + "\n" + o_ahead + "12\n";
  for (const std::string& text : {"4453\n3042\n12\n"s, both_begin, "4 4 1\n4 4 5 -2\n12\n"s,
                                  "17\n" + repeated("90\n", 30) + repeated("12\n", 99)}) {
    CHECK(piped(text).ends_with("the earlier rows are in doubt"));
    CHECK(read_file_of(text).find('|') == std::string::npos);
  }
  CHECK(read_file_of(repeated(kFlat + "\n", 30000) + o_ahead)
            .ends_with("the earlier rows are in doubt"));
  CHECK_MENTIONS(piped("4 4 -1\n44 4 1\n"), "may be a table");
  CHECK(read("17\n3042\n12\n") == "17|2: move 2 is 0, but columns count from 1|12");
  CHECK(read(o_ahead + o_ahead) == format_flat(played("7")) + "|" + format_flat(played("7")));
}

TEST_CASE("a score that is not needed never refuses its row", "[records]") {
  CHECK(read("4453 -31002\n445 31112\n44 oops\n", {.needs_scores = false}) == "4453|445|44");
  CHECK_MENTIONS(read("dd ec\n", {.needs_scores = false}), "'ec' is no score");
}

TEST_CASE("positions may be numbers, or have letters for the columns past 9", "[records]") {
  const Position position = played("4453");
  const auto as = [](Notation notation, Board board = {}) {
    return ReadOptions{
        .dialect = {board}, .layout = {.notation = notation}, .notation_is_given = true};
  };
  CHECK(read(fmt::format("{} {:#x} -2\n", position.mover(), position.occupied()),
             as(Notation::kBitboards)) == kFlat + "=-2");
  CHECK(read(fmt::format("hash\tn\n{}\t1\n", position.key()), as(Notation::kKey)) == kFlat);
  CHECK(read(fmt::format("{}\n", position.mover() + position.occupied()), as(Notation::kPonsKey)) ==
        kFlat);
  CHECK_MENTIONS(read("4453\n", as(Notation::kKey)), "is no key");
  CHECK(read("9ac1 3\n", as(Notation::kDigitsAndLetters, Board(12, 4))) == "9,10,12,1=3");
}

TEST_CASE("a path leads into nested JSON", "[records]") {
  CHECK(read(R"({"a": ["4453"]})", {.column = "b.*"}) == "1: the JSON has nothing at 'b.*'");
  CHECK(read(R"({"a": {"b": "4453", "c": 1}})", {.column = "a.b"}) == "4453");
  CHECK(read(R"({"x": [{"m": "44"}, {"m": "45"}], "n": 2, "y": [{"m": "46"}]})",
             {.column = "*.*.m"}) == "44|45|46");
  CHECK(read(R"({"train": [{"moves": "44"}], "tags": [{"k": 1}], "test": [{"moves": "45"}]})") ==
        "44|45");
}

}  // namespace
}  // namespace fourfold::core
