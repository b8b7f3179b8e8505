#include "interfaces/api/bridge.hpp"

#include <bit>

#include "interfaces/api/position_list.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::v1 {
namespace {

constexpr double kReportSeconds = 0.02;

}  // namespace

core::Position Access::inner(const Position& position) {
  const auto [mover, occupied] = std::bit_cast<std::array<Bits, 2>>(position.bits_);
  return {board_of(position.size_), mover, occupied};
}

Position Access::outer(const core::Position& position) {
  Position result(size_of(position.board()));
  result.bits_ =
      std::bit_cast<decltype(result.bits_)>(std::array{position.mover(), position.occupied()});
  return result;
}

Board board_of(Size size) {
  return with_public_errors([&] { return Board(size.width, size.height, size.connect); });
}

core::Position inner_on(Board board, const Position& position) {
  const core::Position inner = Access::inner(position);
  if (inner.board() == board) return inner;
  throw InputError(fmt::format("the position is {}, not {}", inner.board().name(), board.name()));
}

void require_size(std::span<const Position> positions, Size size) {
  for_each_named(positions.size(), [&](std::size_t index) {
    if (positions[index].size() != size) inner_on(board_of(size), positions[index]);
  });
}

core::SolverOptions inner_options(const SolverOptions& options) {
  if (options.threads < 0 || options.threads > kMostThreads)
    throw InputError(fmt::format("threads must be from 0 to {}", kMostThreads));
  with_public_errors([&] { require_memory("the memory option", options.memory); });
  const int threads = options.threads > 0 ? options.threads : usable_cores();
  const std::size_t memory = options.memory > 0 ? options.memory : default_memory(threads);
  return {.board = board_of(options.size), .threads = threads, .memory = memory};
}

Question question_within(const Limits& limits) {
  if (!(limits.seconds >= 0)) throw InputError("the time limit must be 0 seconds or more");
  return {.seconds = limits.seconds, .nodes = limits.nodes};
}

void run_observed(const Observer& observer,
                  const std::function<void(const core::Observer&)>& work) {
  const GuestScope guest;
  Stopwatch since_report;
  with_public_errors([&] {
    work([&](const core::Progress& now) {
      if (observer && since_report.lap(kReportSeconds) &&
          !observer({std::string(now.stage), now.done, now.total}))
        throw Cancelled("cancelled");
    });
  });
}

}  // namespace fourfold::v1
