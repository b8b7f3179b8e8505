// Seeded positions, written in every container and layout. The writers here share no code with the
// reader.

#include <bit>

#include "files/formats/zip.hpp"
#include "files/records/reading.hpp"
#include "game/connect4/sampler.hpp"
#include "game/notation/boards.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/random.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

using Values = std::vector<std::string>;

struct Spelling {
  CellOrder order = CellOrder::kRowsDown;
  std::array<std::string, 3> symbols;  // With planes, the number of each one's plane.
  bool is_relative = false;            // The first symbol is the side to move.
  int planes = 1;
  bool planes_last = false;

  [[nodiscard]] bool by_columns() const {
    return order == CellOrder::kColumnsUp || order == CellOrder::kColumnsDown;
  }
  [[nodiscard]] bool is_numeric() const { return parse_number<int>(symbols[1]).has_value(); }
  [[nodiscard]] std::vector<int> shape(Board board) const {
    std::vector axes{by_columns() ? board.width() : board.height(),
                     by_columns() ? board.height() : board.width()};
    if (planes > 1) axes.insert(planes_last ? axes.end() : axes.begin(), planes);
    return axes;
  }

  [[nodiscard]] Values values(const Position& position) const {
    const Board board = position.board();
    const Bits first = is_relative ? position.mover() : position.first_player();
    const bool is_upward = order == CellOrder::kRowsUp || order == CellOrder::kColumnsUp;
    Values cells;
    for (int index = 0; index < board.cells(); ++index) {
      const int line = by_columns() ? index % board.height() : index / board.width();
      const Bits cell = board.cell(by_columns() ? index / board.height() : index % board.width(),
                                   is_upward ? line : board.height() - 1 - line);
      cells.push_back(symbols[(cell & position.occupied()) == 0 ? 0 : (cell & first) != 0 ? 1 : 2]);
    }
    if (planes == 1) return cells;
    Values bits;
    for (int index = 0; index < planes * board.cells(); ++index) {
      const int plane = planes_last ? index % planes : index / board.cells();
      bits.emplace_back(cells[planes_last ? index / planes : index % board.cells()] ==
                                std::to_string(plane + 1)
                            ? "1"
                            : "0");
    }
    return bits;
  }
};

std::string joined(const Values& values, std::string_view between) {
  return fmt::format("{}", fmt::join(values, between));
}

Values grouped(const Values& values, int size, const char* before, const char* between,
               const char* after) {
  Values groups;
  for (auto start = values.begin(); start != values.end(); start += size)
    groups.push_back(before + joined({start, start + size}, between) + after);
  return groups;
}

std::string nested(Values values, const Spelling& spelling, Board board) {
  if (!spelling.is_numeric()) values = grouped(values, 1, "\"", "", "\"");
  const std::vector<int> axes = spelling.shape(board);
  for (std::size_t axis = axes.size(); axis-- > 0;)
    values = grouped(values, axes[axis], "[", ", ", "]");
  return values[0];
}

std::string npy(const std::string& type, bool fortran, const std::string& shape,
                const std::string& data) {
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type,
                  fortran ? "True" : "False", shape);
  return std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(header.size()) + '\0' + header +
         data;
}

enum {
  kList,
  kJsonLines,
  kDocument,
  kTable,
  kBareTable,
  kArff,
  kGrid,
  kFlatLines,
  kSlashes,
  kBytes,
  kFloats,
  kKinds
};

/// The file in each container that can hold the spelling.
Values files_of(const std::vector<Position>& positions, const Spelling& spelling) {
  const Board board = positions[0].board();
  const int line = spelling.by_columns() ? board.height() : board.width();
  const bool is_compact =
      spelling.planes == 1 && spelling.symbols[0] != "-1" && spelling.symbols[2] != "-1";
  Values files(kKinds);
  Values names;
  for (int cell = 0; cell < board.cells() * spelling.planes; ++cell)
    names.push_back(fmt::format("cell{}", cell));
  files[kTable] = "id;" + joined(names, ";") + "\n";
  files[kArff] =
      "@relation r\n" + joined(grouped(names, 1, "@attribute ", "", " string\n"), "") + "@data\n";
  for (const Position& position : positions) {
    const Values values = spelling.values(position);
    files[kList] += joined(values, " ") + "\n";
    files[kJsonLines] += "{\"board\": " + nested(values, spelling, board) + "}\n";
    files[kDocument] += (files[kDocument].empty() ? "[" : ",\n") + nested(values, spelling, board);
    files[kTable] += "#7;" + joined(values, ";") + "\n";
    files[kBareTable] += "game\t" + joined(values, "\t") + "\tnote\n";
    files[kArff] += joined(values, ",") + "\n";
    if (spelling.planes == 1)
      files[kGrid] += joined(grouped(values, line, "", " ", "\n"), "") + "\n";
    if (is_compact) files[kFlatLines] += joined(values, "") + "\n";
    if (is_compact)
      files[kSlashes] += "\"" + joined(grouped(values, line, "", "", ""), "/") + "\"\n";
    for (const std::string& value : spelling.is_numeric() ? values : Values()) {
      files[kBytes] += static_cast<char>(std::stoi(value));
      for (int byte = 3; byte >= 0; --byte)
        files[kFloats] +=
            static_cast<char>(std::bit_cast<std::uint32_t>(std::stof(value)) >> 8 * byte);
    }
  }
  files[kDocument] += "]";
  const std::string shape =
      fmt::format("{}, {}", positions.size(), fmt::join(spelling.shape(board), ", "));
  if (spelling.is_numeric()) {
    files[kBytes] = npy("|i1", false, shape, files[kBytes]);
    files[kFloats] =
        npy(">f4", false, fmt::format("{}, {}", positions.size(), names.size()), files[kFloats]);
  }
  std::erase(files, "");
  return files;
}

std::vector<Position> seeded(Board board, int count, std::uint64_t seed) {
  Sampler sampler(board, {4, board.cells() - 4}, seed);
  std::vector<Position> positions;
  positions.reserve(count);
  for (int index = 0; index < count; ++index) positions.emplace_back(board, sampler.next().value());
  return positions;
}

struct Reading {
  std::vector<Position> positions;
  std::string account;
  std::string error;
  bool is_in_doubt = false;
};

Reading reading_of(const std::string& file, const ReadOptions& options, bool is_piped = false) {
  RecordReader reader(is_piped ? std::make_unique<Trickle>(file, 4096, false) : bytes_of(file),
                      "input", options);
  Reading reading;
  for (Record record; reader.next(record, Wait{}) == Arrival::kReady;) {
    if (record.error.empty()) reading.positions.push_back(record.position);
    reading.error += record.error;
    reading.is_in_doubt = record.casts_doubt;
  }
  reading.account = reader.account();
  return reading;
}

/// Either symbol begins, is to move or has just moved.
Spelling random_spelling(Random& random) {
  const std::vector<Spelling> kinds{
      {{}, {".", "x", "o"}},           {{}, {"b", "x", "o"}},
      {{}, {"-", "R", "Y"}},           {{}, {"⚪", "🔴", "🟡"}},
      {{}, {"0", "1", "2"}},           {{}, {"0", "1", "-1"}},
      {{}, {"-1", "0", "1"}},          {{}, {"_", "w", "k"}},
      {{}, {"0", "1", "2"}, false, 2}, {{}, {"0", "1", "2"}, false, 2, true},
      {{}, {"3", "1", "2"}, false, 3}, {{}, {"1", "2", "3"}, false, 3, true}};
  Spelling spelling = kinds[random.below(kinds.size())];
  spelling.order = static_cast<CellOrder>(random.below(2) == 0 ? 0 : random.below(4));
  spelling.is_relative = random.below(3) == 0;
  if (random.below(2) == 0) std::swap(spelling.symbols[1], spelling.symbols[2]);
  return spelling;
}

/// A file is read right, or no position of it stands without a word of doubt. True if it is read.
bool is_read_right(const std::string& file, const std::vector<Position>& positions, bool is_piped) {
  const Reading reading = reading_of(file, {{positions[0].board()}, false}, is_piped);
  INFO(printable(file.substr(0, 200), "\n") << is_piped << reading.account << reading.error);
  if (reading.error.empty()) {
    CHECK((reading.positions == positions));
  } else if (!is_piped || !reading.is_in_doubt) {
    CHECK(std::equal(reading.positions.begin(), reading.positions.end(), positions.begin()));
  }
  return reading.error.empty();
}

TEST_CASE("boards in any container and layout are never misread", "[records]") {
  Random random(1);
  int files = 0;
  int settled = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Board board = seed % 5 == 0 ? Board(5, 5) : Board();
    auto positions = seeded(board, 20, seed);
    const Spelling spelling = random_spelling(random);
    // Who begins shows in the counts. Who has just moved shows only in a board such as this.
    if (spelling.is_relative || spelling.planes > 1) positions.push_back(played("44", board));
    const Values all = files_of(positions, spelling);
    const std::string& file = all[random.below(all.size())];
    ++files;
    settled += is_read_right(file, positions, false) ? 1 : 0;
    is_read_right(file, positions, true);
  }
  CHECK(settled > files / 4);
}

TEST_CASE("moves in any spelling are never misread", "[records]") {
  Random random(2);
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Sampler sampler(Board(), {1, 30}, seed);
    const int first_column = static_cast<int>(random.below(2));
    const std::string between = std::array{"", "", " ", ","}[random.below(4)];
    const std::string before_score = std::array{"", "", " ", "\t", ","}[random.below(5)];
    std::vector<Position> positions;
    std::string file;
    for (int line = 0; line < 20; ++line) {
      Moves moves = sampler.next().value();
      positions.emplace_back(Board(), moves);
      for (int& column : moves) column += first_column;
      file += fmt::to_string(fmt::join(moves, between));
      file += before_score.empty()
                  ? "\n"
                  : fmt::format("{}{}\n", before_score, static_cast<int>(random.below(13)) - 6);
    }
    CHECK(is_read_right(file, positions, false));
    is_read_right(file, positions, true);
  }
}

TEST_CASE("enough rows settle who moved first, also when they come late", "[records]") {
  const Spelling second_first{CellOrder::kColumnsUp, {"0", "2", "1"}};
  std::vector positions(300, played("4453"));
  positions.insert(positions.end(), 20, played("44"));  // The stone below is the first player's.
  const Values files = files_of(positions, second_first);
  for (const std::string& file : {files[kTable], files.back()}) {
    const Reading reading = reading_of(file, {});
    INFO(reading.account << reading.error);
    CHECK(reading.positions == positions);
  }
}

TEST_CASE("a convention stands in a tie, and without one the file is refused", "[records]") {
  const std::vector positions{played("4453")};
  const auto board = [&](const char* first, const char* second) {
    return joined(Spelling{{}, {".", first, second}}.values(positions[0]), "");
  };
  CHECK(reading_of(board("x", "o"), {}).positions == positions);
  CHECK(reading_of(board("r", "y"), {}).positions == positions);
  CHECK(read_position(board("r", "y"), {}).position == positions[0]);
  CHECK_MENTIONS(reading_of(board("w", "k"), {}).error, "'w' to move at equal counts");
  CHECK_MENTIONS(read_position(board("w", "k"), {}).error, "'w' to move at equal counts");
  CHECK(reading_of(board("w", "k"),
                   {.layout = {.cells = {.symbols = {".", "w", "k"}}}, .symbols_are_given = true})
            .positions == positions);
}

TEST_CASE("each named layout is that of its library", "[records]") {
  using enum CellOrder;
  const std::vector<std::pair<std::string_view, Spelling>> libraries{
      {"kaggle", {kRowsDown, {"0", "1", "2"}}},
      {"alpha-zero-general", {kRowsDown, {"0", "1", "-1"}, true}},
      {"pettingzoo", {kRowsDown, {"0", "1", "2"}, true, 2, true}},
      {"pgx", {kRowsDown, {"0", "1", "2"}, true, 2, true}},
      {"openspiel", {kRowsUp, {"3", "1", "2"}, false, 3}},
      {"openspiel-relative", {kRowsUp, {"3", "2", "1"}, true, 3}},
      {"alphazero.jl", {kColumnsUp, {"1", "2", "3"}, true, 3, true}},
      {"bitbully", {kColumnsUp, {"0", "1", "2"}}},
      {"planes", {kRowsDown, {"0", "1", "2"}, true, 2}},
      {"uci", {kColumnsUp, {"b", "x", "o"}}},
      {"pmlb", {kColumnsUp, {"0", "2", "1"}}}};
  REQUIRE(libraries.size() == named_layouts().size());
  const std::vector positions{played("4453"), played("445")};
  for (std::size_t index = 0; index < libraries.size(); ++index) {
    const auto& [name, layout, is_flat] = named_layouts()[index];
    REQUIRE(name == libraries[index].first);
    ReadOptions options;
    options.set_cells(layout);
    for (const std::string& file : files_of(positions, libraries[index].second)) {
      const Reading reading = reading_of(file, options);
      INFO(name << printable(file, "\n") << reading.error);
      CHECK(reading.positions == positions);
    }
  }
}

TEST_CASE("a pipe gives the same records however it pauses", "[records]") {
  const auto positions = seeded(Board(), 3, 1);
  Values files = files_of(positions, {{}, {"0", "1", "2"}});
  files.emplace_back("My games\nmoves,note\n44,\"two\nlines\"\n45,\"open\n46,\n");
  for (const std::string& file : files) {
    CHECK(summary(std::make_unique<Trickle>(file, 7, true), {}) ==
          summary(std::make_unique<Trickle>(file, file.size(), false), {}));
  }
}

TEST_CASE("arrays of any plain type are read, and one value is a setting", "[records]") {
  using namespace std::string_literals;
  const std::string last = format_flat(played("7"));
  for (const auto& [type, one] : {std::pair{"<f2", "\0\x3c"s},
                                  {">f4", "\x3f\x80\0\0"s},
                                  {"<f8", "\0\0\0\0\0\0\xf0\x3f"s},
                                  {">i2", "\0\1"s}})
    CHECK(read(npy(type, false, "6, 7", std::string(41 * one.size(), '\0') + one)) == last);

  const auto archive = [](char length) {
    const ScratchFolder folder;
    std::vector<ZipMember> members;
    members.push_back({"moves.npy", bytes_of(npy("<U1", false, "2,", "4\0\0\0007\0\0\0"s))});
    members.push_back({"inarow.npy", bytes_of(npy("|i1", false, "", {length}))});
    ReplacementFile file(folder / "data");
    write_zip(members, file.draft());
    file.commit();
    return read_file(folder / "data");
  };
  CHECK(read(archive(4)) == "4|7");
  CHECK_MENTIONS(read(archive(5)), "inarow is 5");
}

TEST_CASE("an array is checked before it is believed", "[records]") {
  const std::string cells = repeated(std::string(1, '\0'), 41) + '\1';
  CHECK(read(npy("|u1", false, "6, 7", cells)) == format_flat(played("7")));
  CHECK(read(npy("|u1", true, "1, 6, 7", cells.substr(36) + cells.substr(0, 36))) ==
        format_flat(played("1")));
  CHECK(read(npy("|S4", false, "2,", std::string("445312\0\0", 8))) == "4453|12");
  CHECK_MENTIONS(read(npy("|O", false, "3,", "")), "pickled");
  CHECK_MENTIONS(read(npy("|u1", false, "3, 5, 5", cells)), "holds no 7x6 boards");
  CHECK_MENTIONS(read(npy("<f8", true, "999999999, 6, 7", cells)), "Fortran order");
  CHECK_MENTIONS(read(npy("|u1", false, "6, 7", cells + "more")), "more follows");
  CHECK_MENTIONS(
      complaint<FileError>([&] { read(npy("|u1", false, "999999999999, 6, 7", cells)); }),
      "cut short");
  CHECK_MENTIONS(read("PAR1\x15\x04"), "Parquet; convert it");
}

}  // namespace
}  // namespace fourfold::core
