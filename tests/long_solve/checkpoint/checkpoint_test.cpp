#include "long_solve/checkpoint/audit.hpp"
#include "long_solve/checkpoint/checkpoint_file.hpp"
#include "long_solve/checkpoint/nodes_left.hpp"
#include "long_solve/checkpoint/tracker.hpp"
#include "testing.hpp"

namespace fourfold::core::checkpoint {
namespace {

const Test kRoot{"root", 1};
const Test kLeft{"left", 0};
const Test kRight{"right", 0};

Job job_of(const std::string& description, int solver_version = 1) {
  return {description, [](const Test& test) { return test.target < 50; }, solver_version};
}

Work some_work() {
  return {1.5, 900, {{kLeft, true, 400}}, {{kRoot, {}, 900, 7, 6}, {kRight, kRoot, 500, 3, 3}}};
}

TEST_CASE("work comes back from a file as it was, and knows whose it is", "[checkpoint]") {
  const ScratchFolder folder;
  {
    CheckpointFile file(folder / "work", job_of("job"));
    CHECK(file.load().results.empty());
    file.save(some_work);
    CHECK_MENTIONS(complaint<FileError>([&] { CheckpointFile(folder / "work", job_of("job")); }),
                   "another run");
  }
  const FileContents saved(folder / "work");
  const Work work = decode(job_of("job"), saved);
  CHECK(encode(job_of("job"), work) == encode(job_of("job"), some_work()));
  CHECK(!work.is_by_other_solver);
  CHECK(decode(job_of("job", 2), saved).is_by_other_solver);
  CHECK_MENTIONS(complaint<InputError>([&] { decode(job_of("other"), saved); }), "another job");
}

TEST_CASE("a changed bit or an impossible test is noticed", "[checkpoint]") {
  const auto refuses = [](const std::string& bytes) {
    return complaint<FileError>([&] { decode(job_of("job"), FileContents("work", bytes)); });
  };
  const std::string sound = encode(job_of("job"), some_work());
  for (std::size_t place = 0; place < sound.size(); ++place) {
    std::string changed = sound;
    changed[place] ^= 1;
    CHECK_MENTIONS(refuses(changed), "work: not a usable checkpoint");
  }
  CHECK_MENTIONS(refuses(encode(job_of("job"), {.results = {{{"far", 60}}}})), "impossible");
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

TEST_CASE("threads stay together where one move is enough, and else spread out", "[checkpoint]") {
  Tracker tracker(2, true);
  tracker.visit(0, {{kRoot, {}, 900, 2, 2}, {kRight, kRoot, 500, 3, 3}}, 900, std::nullopt);
  const auto advised = [&](bool should_succeed) {
    std::vector<Tracker::Move> moves{{kLeft}, {kRight}};
    tracker.advise(1, kRoot, should_succeed, moves);
    return std::pair(moves[0].is_advised, moves[1].is_advised);
  };
  CHECK(advised(true) == std::pair(false, true));
  CHECK(advised(false) == std::pair(true, false));
  tracker.decide({kRight, true, 500});
  CHECK(advised(true) == std::pair(true, false));
}

TEST_CASE("what one peer tells is passed on to the others, and not back", "[checkpoint]") {
  Tracker tracker(1, true);
  tracker.connect(2);
  tracker.hear(0, {.nodes = 400, .results = {{kLeft, true, 400}}});
  CHECK(tracker.known(kLeft.position).decides(kLeft.target));
  CHECK(tracker.tell(0).results.empty());
  const News news = tracker.tell(1);
  CHECK(news.nodes == 400);
  CHECK(news.results.size() == 1);
  CHECK(tracker.tell(1).results.empty());
}

TEST_CASE("the nodes left grow with the moves that are still open", "[checkpoint]") {
  const auto left_with = [](int moves_left) {
    return estimate_nodes_left({{kRoot, {}, 900, moves_left + 1, moves_left}}, kRoot);
  };
  CHECK(left_with(1) == 0);
  CHECK(left_with(6) > left_with(3));
  CHECK(estimate_nodes_left(some_work().open, kLeft) == 0);
}

TEST_CASE("an audit refuses false results, and drops costly ones in doubt", "[checkpoint]") {
  // In this game every target below 10 is reached.
  std::vector<Result> results(500);
  for (int number = 0; number < 500; ++number)
    results[number] = {{std::to_string(number), number % 20}, number % 20 < 10, 100U + number};
  std::size_t learned = 0;
  const Auditor auditor{2,
                        [](const Test& test, std::uint64_t, const ThreadContext&) {
                          return test.position == "490" ? std::nullopt
                                                        : std::optional(test.target < 10);
                        },
                        [&](const Result&) { ++learned; }};
  const auto audited = [&](std::vector<Result> copy) {
    const std::string note = audit("work", copy, auditor, ignore_progress);
    return note + ", " + std::to_string(copy.size());
  };
  CHECK_MENTIONS(audited(results),
                 "agrees with 63 checks; 1 of its results are searched again, 499");
  CHECK(learned == 499);

  const auto [first, end] = GENERATE(std::pair(499, 500), std::pair(0, 100));
  for (int number = first; number < end; ++number)
    results[number].reached = !results[number].reached;
  CHECK_MENTIONS(complaint<FileError>([&] { audited(results); }), "work: not to be trusted");
}

}  // namespace
}  // namespace fourfold::core::checkpoint
