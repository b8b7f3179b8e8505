#include "bookgen/generate.hpp"

#include "book/solved_book.hpp"
#include "bookgen/parts.hpp"
#include "testing.hpp"

namespace fourfold {
namespace {

/// The job of the golden files.
const Job kJob{{Position(Board(5, 4)), 6}};

GenerationReport run(const Generation& generation, int threads = 1) {
  Solver solver({.board = generation.job.coverage.board(), .threads = threads});
  return generate(generation, solver);
}

const std::string& expected_book() {
  static const std::string bytes =
      encode_book(kJob.coverage, solved_levels(kJob.coverage), Origin::kSolved, {});
  return bytes;
}

TEST_CASE("the golden journal of version 1 is taken up, however it is torn", "[bookgen]") {
  const ScratchFolder folder;
  const std::string journal = read_file(golden("v1.journal"));
  std::uint64_t resumed = 0;
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{9}, std::size_t{40}, journal.size() - 1, journal.size()}) {
    write_file(folder / "book.journal", journal.substr(0, size));
    const GenerationReport report = run({kJob, folder / "book"}, 2);
    CHECK(report.resumed >= resumed);
    resumed = report.resumed;
    CHECK(read_file(folder / "book") == expected_book());
    CHECK(!std::filesystem::exists(folder / "book.journal"));
  }
  CHECK(resumed > 100);
}

TEST_CASE("a run that fails keeps its findings and the old book", "[bookgen]") {
  const ScratchFolder folder;
  write_file(folder / "book", "old");
  Generation failing{kJob, folder / "book"};
  failing.resources.observer = [](const Progress& progress) {
    if (progress.stage.starts_with("backing up")) throw FileError("disk full");
  };
  CHECK_THROWS_AS(run(failing), FileError);
  CHECK(read_file(folder / "book") == "old");

  CHECK_MENTIONS(complaint<InputError>([&] {
                   run({{{Position(Board(5, 4)), 5}}, folder / "book"});
                 }),
                 "another job");
  CHECK(run({kJob, folder / "book"}).searched == 0);
  CHECK(read_file(folder / "book") == expected_book());
}

TEST_CASE("bounds in a journal are used, and another version's are checked", "[bookgen]") {
  const ScratchFolder folder;
  const std::vector<Level> levels = solved_levels(kJob.coverage);
  std::vector<Finding> right;
  std::vector<Finding> wrong;
  for (std::uint64_t leaf = 0; leaf < levels.back().size(); ++leaf) {
    right.push_back({leaf, Bounds::at_least(*levels.back().score(leaf))});
    wrong.push_back({leaf, Bounds::exactly(*levels.back().score(leaf) - 1)});
  }
  const std::string header = encode_journal_header({kJob, kSolverVersion + 1});
  write_file(folder / "book.journal", header + encode_record(wrong));
  CHECK_MENTIONS(complaint<FileError>([&] { run({kJob, folder / "book"}); }), "not to be trusted");
  write_file(folder / "book.journal", header + encode_record(right));
  run({kJob, folder / "book"});
  CHECK(read_file(folder / "book") == expected_book());
}

TEST_CASE("a reused book is checked, and an imported one only gives guesses", "[bookgen]") {
  const ScratchFolder folder;
  for (const int ply : {5, 6, 7}) {
    const Coverage coverage{Position(Board(5, 4)), ply, ply == 7};
    const auto book = book_of(coverage, solved_levels(coverage));
    run({.job = kJob, .output = folder / "book", .reuse = book.get()});
    CHECK(read_file(folder / "book") == expected_book());
  }
  std::vector<Level> levels = solved_levels(kJob.coverage);
  for (std::size_t leaf = 0; leaf < levels.back().size(); ++leaf) levels.back().set_score(leaf, 3);
  const auto ours = book_of(kJob.coverage, levels);
  CHECK_MENTIONS(complaint<FileError>(
                     [&] { run({.job = kJob, .output = folder / "book", .reuse = ours.get()}); }),
                 "not to be trusted");
  const auto imported = book_from(encode_book(kJob.coverage, levels, Origin::kImported, {}));
  run({.job = kJob, .output = folder / "other", .reuse = imported.get()});
  CHECK(read_file(folder / "other") == expected_book());
}

TEST_CASE("parts merge into the same book, and a wrong set of them is named", "[bookgen]") {
  const ScratchFolder folder;
  const auto part = [&](const std::string& name, const Job& job) {
    run({job, folder / name, true});
    return folder / name;
  };
  const std::string first = part("first", {kJob.coverage, {1, 3}});
  const std::string second = golden("v1.part");
  const std::string third = part("third", {kJob.coverage, {3, 3}});
  const std::string foreign = part("foreign", {{Position(Board(5, 4)), 5}, {2, 3}});
  write_file(folder / "cut", read_file(second).substr(0, read_file(second).size() - 8));

  const auto merge = [&](const std::vector<std::string>& parts) {
    merge_parts(parts, folder / "book", {});
  };
  CHECK_MENTIONS(complaint<InputError>([&] { merge({first, third}); }), "missing part 2/3");
  CHECK_MENTIONS(complaint<InputError>([&] {
                   merge({first, second, third, first});
                 }),
                 "1/3 is repeated");
  CHECK_MENTIONS(complaint<InputError>([&] {
                   merge({first, foreign, third});
                 }),
                 "foreign is from another job");
  CHECK_MENTIONS(complaint<FileError>([&] {
                   merge({first, folder / "cut", third});
                 }),
                 "cut: not a usable part");
  merge({third, first, second});
  CHECK(read_file(folder / "book") == expected_book());
}

}  // namespace
}  // namespace fourfold
