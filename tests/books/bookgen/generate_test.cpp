#include "books/bookgen/generate.hpp"

#include "books/book/solved_book.hpp"
#include "books/bookgen/merge.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

/// The job of the golden files.
const BookJob kJob{{Position(Board(5, 4)), 6}};

GenerationReport run(const Generation& generation, int threads = 1) {
  Solver solver({.board = generation.job.coverage.board(), .threads = threads});
  return generate(generation, solver);
}

const std::string& expected_book() {
  static const std::string bytes =
      encode_book(kJob.coverage, solved_levels(kJob.coverage), Origin::kSolved, {});
  return bytes;
}

TEST_CASE("the golden journals are taken up, however they are torn", "[bookgen]") {
  const ScratchFolder folder;
  const std::string journal = read_file(golden(GENERATE("v1.journal", "v2.journal")));
  std::uint64_t resumed = 0;
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{8}, std::size_t{60}, journal.size() - 1, journal.size()}) {
    write_file(folder / "book.journal", journal.substr(0, size));
    const GenerationReport report = run({kJob, folder / "book"}, 2);
    CHECK(report.resumed >= resumed);
    resumed = report.resumed;
    CHECK(read_file(folder / "book") == expected_book());
    CHECK(!std::filesystem::exists(folder / "book.journal"));
    std::filesystem::remove(folder / "book");
  }
  CHECK(resumed > 100);
}

TEST_CASE("a finished job removes the journal that a kill has left", "[bookgen]") {
  const ScratchFolder folder;
  CHECK(!run({kJob, folder / "book"}).was_finished);
  write_file(folder / "book.journal", read_file(golden("v2.journal")));
  CHECK(run({kJob, folder / "book"}).was_finished);
  CHECK(!std::filesystem::exists(folder / "book.journal"));
}

TEST_CASE("damage in the middle of a journal costs only its record, and is told", "[bookgen]") {
  const ScratchFolder folder;
  const Level leaves = solved_levels(kJob.coverage).back();
  std::string journal = encode_job_header({kJob});
  for (const std::uint64_t leaf : leaves_to_search(leaves, {}))
    journal += encode_record(encode_results({{leaf, Bounds::exactly(*leaves.score(leaf))}}));
  journal[journal.size() / 2] ^= 4;
  write_file(folder / "book.journal", journal);
  std::string notes;
  CHECK(run({.job = kJob,
             .output = folder / "book",
             .notify = [&](const auto& note) { notes += note; }})
            .searched == 1);
  CHECK_MENTIONS(notes, "book.journal is damaged in 1 place");
  CHECK(read_file(folder / "book") == expected_book());
}

TEST_CASE("each solver gets a run of its own, and all of them every leaf once", "[bookgen]") {
  Level leaves = walk(kJob.coverage, {}).back();
  const Leaves schedule = leaves_to_search(leaves, {});
  LeafScores scores(leaves, false);
  Dispatcher dispatcher(scores, schedule, nullptr, {}, ignore_progress);
  std::array<Leaves, 2> given;
  Chunk chunk;
  for (int turn = 0; dispatcher.next_for(turn % 3 / 2, chunk) == Arrival::kReady; ++turn) {
    for (const Task& task : chunk) given[turn % 3 / 2].push_back(task.leaf);
  }
  const auto quarter = static_cast<std::ptrdiff_t>(schedule.size() / 4);
  CHECK(given[0][quarter] == schedule[quarter]);
  CHECK(given[1][quarter] - given[1][0] < leaves.size() / 3);
  given[0].insert(given[0].end(), given[1].begin(), given[1].end());
  std::sort(given[0].begin(), given[0].end());
  CHECK(given[0] == leaves_to_search(leaves, {}));
}

TEST_CASE("a run that fails keeps its results and the old book", "[bookgen]") {
  const ScratchFolder folder;
  write_file(folder / "book", "old");
  Generation failing{kJob, folder / "book"};
  failing.resources.observer = [](const Progress& progress) {
    if (progress.stage.starts_with("backing up")) throw FileError("disk full");
  };
  std::string notes;
  failing.notify = [&](const std::string& note) { notes += note; };
  CHECK_THROWS_AS(run(failing), FileError);
  CHECK_MENTIONS(notes, "saved in " + folder / "book.journal");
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
  std::vector<LeafResult> right;
  std::vector<LeafResult> wrong;
  for (std::uint64_t leaf = 0; leaf < levels.back().size(); ++leaf) {
    right.push_back({leaf, Bounds::at_least(*levels.back().score(leaf))});
    wrong.push_back({leaf, Bounds::exactly(*levels.back().score(leaf) - 1)});
  }
  const std::string header = encode_job_header({.job = kJob, .solver_version = kSolverVersion + 1});
  write_file(folder / "book.journal", header + encode_record(encode_results(wrong)));
  CHECK_MENTIONS(complaint<FileError>([&] { run({kJob, folder / "book"}); }), "not to be trusted");
  write_file(folder / "book.journal", header + encode_record(encode_results(right)));
  run({kJob, folder / "book"});
  CHECK(read_file(folder / "book") == expected_book());
}

TEST_CASE("a reused book is checked, and an imported one only gives guesses", "[bookgen]") {
  const ScratchFolder folder;
  for (const int ply : {5, 6, 7}) {
    const Coverage coverage{Position(Board(5, 4)), ply, ply == 7};
    const auto book = book_of(coverage, solved_levels(coverage));
    run({.job = kJob, .output = folder / "book", .reuse = {book.get()}});
    CHECK(read_file(folder / "book") == expected_book());
    std::filesystem::remove(folder / "book");
  }
  std::vector<Level> levels = solved_levels(kJob.coverage);
  for (std::size_t leaf = 0; leaf < levels.back().size(); ++leaf) levels.back().set_score(leaf, 3);
  const auto ours = book_of(kJob.coverage, levels);
  CHECK_MENTIONS(complaint<FileError>(
                     [&] { run({.job = kJob, .output = folder / "book", .reuse = {ours.get()}}); }),
                 "not to be trusted");
  const auto imported = book_from(encode_book(kJob.coverage, levels, Origin::kImported, {}));
  run({.job = kJob, .output = folder / "other", .reuse = {imported.get()}});
  CHECK(read_file(folder / "other") == expected_book());
}

TEST_CASE("parts merge into the same book, and a wrong set of them is named", "[bookgen]") {
  const ScratchFolder folder;
  const auto part = [&](const std::string& name, const BookJob& job) {
    run({job, folder / name, true});
    return folder / name;
  };
  const std::string first = part("first", {kJob.coverage, {1, 3}});
  const std::string second = golden(GENERATE("v1.part", "v2.part"));
  const std::string third = part("third", {kJob.coverage, {3, 3}});
  const std::string foreign = part("foreign", {{Position(Board(5, 4)), 5}, {2, 3}});
  write_file(folder / "cut", read_file(second).substr(0, read_file(second).size() - 8));

  std::string notes;
  const auto merge = [&](const std::vector<std::string>& parts) {
    merge_parts({.paths = parts, .output = folder / "book", .notify = [&](const auto& note) {
                   notes += note;
                 }});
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
  const bool is_old = second.ends_with("v1.part");
  CHECK((notes.find("solving those") != std::string::npos) == is_old);
  if (is_old) CHECK_MENTIONS(notes, "different makers");
}

TEST_CASE("shards that version 1 began are finished and merged as it would have", "[bookgen]") {
  const ScratchFolder folder;
  Merge merge{.output = folder / "book", .notify = [](const std::string& note) { FAIL(note); }};
  for (const std::uint32_t number : {1, 2, 3}) {
    const BookJob job{kJob.coverage, {number, 3}};
    const std::string& path = merge.paths.emplace_back(folder / std::to_string(number));
    // A part of that version starts as a journal, whose header ends with the shard.
    ByteWriter header;
    header.put_bytes(read_file(golden("v1.part")).substr(0, 18));
    header.put(number, 4);
    header.put(3, 4);
    header.seal();
    write_file(path + ".journal", header.bytes());
    run({job, path, true});
  }
  CHECK(read_file(merge.paths[1]) == read_file(golden("v1.part")));
  merge_parts(merge);
  CHECK(read_file(folder / "book") == expected_book());
}

TEST_CASE("a shard's memory shrinks with its share", "[bookgen]") {
  const Coverage coverage{Position(), 16};
  CHECK(memory_to_generate({coverage, {1, 64}}, true) < 64 * kMiB);
  const ScratchFolder folder;
  const Coverage deep{Position(Board(5, 4)), 12};
  const auto report = run({.job = {deep, {201, 1000}},
                           .output = folder / "part",
                           .as_part = true,
                           .resources = {.memory = 256 * kKiB}});
  CHECK((report.searched > 0 && report.searched < 300));
}

}  // namespace
}  // namespace fourfold::core
