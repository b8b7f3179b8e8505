#include "interfaces/server/scheduler.hpp"

#include <future>

#include "interfaces/routes/route.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

std::shared_ptr<Solver> solver_for(const Scheduler& scheduler, Board board) {
  return std::make_shared<Solver>(
      SolverOptions{.board = board, .threads = scheduler.places(), .memory = 8 * kMiB});
}

TEST_CASE("requests on many threads get the scores that one thread finds", "[server]") {
  const Board board = Board::parse("6x5");
  Scheduler scheduler(3);
  const auto shared = solver_for(scheduler, board);
  std::vector<std::pair<Position, std::future<int>>> requests;
  for (const char* moves : {"3434", "33442", "1234", "12123", "3343", "44335"}) {
    const Position position = played(moves, board);
    requests.emplace_back(
        position, std::async(std::launch::async, [&, position] {
          int score = 0;
          scheduler.run(
              shared, [] {},
              [&](const ThreadContext& context) { score = shared->score(position, {}, context); });
          return score;
        }));
  }
  Solver alone({.board = board, .memory = 8 * kMiB});
  for (auto& [position, score] : requests) CHECK(score.get() == alone.score(position));
}

TEST_CASE("long searches let a short one pass, up to a limit, and end when told", "[server]") {
  Scheduler scheduler(2);
  const Board board = Board::parse("9x7");
  const auto solver = solver_for(scheduler, board);
  const Scheduler::Work endless = [&](const ThreadContext& context) {
    solver->score(Position(board), {}, context);
  };
  std::atomic<bool> have_left = false;
  std::atomic<int> long_searches = 0;
  const auto ask = [&] {
    bool is_counted = false;
    const Heartbeat check = [&] {
      if (!std::exchange(is_counted, true)) ++long_searches;
      if (have_left) throw InputError("gone");
    };
    return complaint<InputError>([&] { scheduler.run(solver, check, endless); });
  };
  std::vector<std::future<std::string>> clients(scheduler.most_long_searches());
  for (auto& client : clients) client = std::async(std::launch::async, ask);
  while (long_searches < std::ssize(clients))
    std::this_thread::sleep_for(std::chrono::milliseconds(1));

  int place = -1;
  scheduler.run(
      solver, [] {}, [&](const ThreadContext& context) { place = context.thread; });
  CHECK((place >= 0 && place < scheduler.places()));
  CHECK_MENTIONS(complaint<HttpError>([&] {
                   scheduler.run(
                       solver, [] {}, endless);
                 }),
                 "busy");

  have_left = true;
  for (auto& client : clients) CHECK(client.get() == "gone");
}

}  // namespace
}  // namespace fourfold::core
