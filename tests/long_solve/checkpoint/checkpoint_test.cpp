#include "long_solve/checkpoint/checkpoint.hpp"

#include "long_solve/checkpoint/results.hpp"
#include "testing.hpp"

namespace fourfold::core::checkpoint {
namespace {

const Test kRoot{"root", 1};
const Test kLeft{"left", 0};
const Test kRight{"right", 0};

Snapshot some_work() {
  return {"", 0, 900, {{kLeft, true, 400}}, {{kRoot, {}, 900, 7, 6}, {kRight, kRoot, 500, 3, 3}}};
}

/// In this game every target below 10 is reached. One position is too hard to search.
struct ToySolver : Resumable {
  Snapshot work;

  [[nodiscard]] bool is_possible(const Test& test) const override { return test.target < 50; }
  std::optional<bool> search(const Test& test, std::uint64_t /*nodes*/,
                             const ThreadContext& /*context*/) override {
    return test.position == "490" ? std::nullopt : std::optional(test.target < 10);
  }
  void learn(const Result& result) override { work.results.push_back(result); }
  void reopen(const std::vector<OpenTest>& tests) override { work.open = tests; }
  Snapshot snapshot() override { return work; }
};

/// The notes that come of opening the file.
std::string run(const std::string& path, const std::string& job, ToySolver& solver,
                int solver_version = 1) {
  std::string notes;
  Checkpoint({path, {job}, "", solver_version, 1, [&](const std::string& note) { notes += note; }},
             solver)
      .finish(1, 0);
  return notes;
}

TEST_CASE("work comes back from a file as it was, and knows whose it is", "[checkpoint]") {
  const ScratchFolder folder;
  const std::string path = folder / "work";
  ToySolver first;
  first.work = some_work();
  CHECK(run(path, "job", first).empty());

  ToySolver second;
  CHECK(run(path, "job", second).starts_with("continuing from"));
  second.work.nodes = 900;
  CHECK(second.work.encode() == some_work().encode());
  CHECK_MENTIONS(run(path, "job", second, 2), "another version");
  CHECK_MENTIONS(run(path, "job", second, 2), "after 1800 nodes");
  CHECK_MENTIONS(complaint<InputError>([&] { run(path, "other", second); }), "another job");

  const Checkpoint in_use({path, {"job"}}, first);
  CHECK_MENTIONS(complaint<FileError>([&] { run(path, "job", second); }), "another run");
}

TEST_CASE("a changed bit or an impossible test is noticed", "[checkpoint]") {
  const std::string sound = some_work().encode();
  for (std::size_t place = 0; place < sound.size(); ++place) {
    std::string changed = sound;
    changed[place] ^= 1;
    CHECK_THROWS_AS(Snapshot::decode(changed), FormatError);
  }
  const ScratchFolder folder;
  ToySolver solver;
  solver.learn({{"far", 60}});
  run(folder / "work", "job", solver);
  CHECK_MENTIONS(complaint<FileError>([&] { run(folder / "work", "job", solver); }), "impossible");
}

TEST_CASE("results bound a score, and the cheap ones give way first", "[checkpoint]") {
  Results results(64);
  CHECK(results.add({{"costly", 2}, true, 1'000'000}));
  CHECK(results.add({{"costly", 5}, false, 1'000'000}));
  CHECK(!results.add({{"costly", 1}, true, 1}));
  for (std::uint64_t cheap = 0; cheap < 1000; ++cheap)
    results.add({{std::to_string(cheap), 0}, true, cheap % 50});
  CHECK(results.all().size() <= 64);
  CHECK(results.of("costly").lower == 2);
  CHECK(results.of("costly").upper == 4);
}

TEST_CASE("an audit refuses false results, and drops costly ones in doubt", "[checkpoint]") {
  std::vector<Result> results(500);
  for (int number = 0; number < 500; ++number)
    results[number] = {{std::to_string(number), number % 20}, number % 20 < 10, 100U + number};
  const auto audited = [&](const std::vector<Result>& saved) {
    ToySolver solver;
    const std::string note = audit("work", saved, solver, 2, ignore_progress);
    return note + ", " + std::to_string(solver.work.results.size());
  };
  CHECK_MENTIONS(audited(results),
                 "agrees with 63 checks; 1 of its results are searched again, 499");

  const auto [first, end] = GENERATE(std::pair(499, 500), std::pair(0, 100));
  for (int number = first; number < end; ++number)
    results[number].reached = !results[number].reached;
  CHECK_MENTIONS(complaint<FileError>([&] { audited(results); }), "work: not to be trusted");
}

}  // namespace
}  // namespace fourfold::core::checkpoint
