#include "interfaces/api/bridge.hpp"

#include "interfaces/api/position_list.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/batch.hpp"

namespace fourfold::v1 {
namespace {

constexpr double kReportSeconds = 0.02;

Bits joined(std::uint64_t low, std::uint64_t high) { return Bits{high} << 64 | low; }
std::uint64_t half_of(Bits bits, int half) {
  return static_cast<std::uint64_t>(bits >> (64 * half));
}

}  // namespace

core::Position Access::inner(const Position& position) {
  const auto& bits = position.bits_;
  return {board_of(position.size_), joined(bits[0], bits[1]), joined(bits[2], bits[3])};
}

Position Access::outer(const core::Position& position) {
  Position result(size_of(position.board()));
  result.bits_ = {half_of(position.mover(), 0), half_of(position.mover(), 1),
                  half_of(position.occupied(), 0), half_of(position.occupied(), 1)};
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

std::pair<int, std::size_t> threads_and_memory(int threads, std::size_t memory) {
  if (threads < 0 || threads > kMostThreads)
    throw InputError(fmt::format("threads must be from 0 to {}", kMostThreads));
  with_public_errors([&] { require_memory("the memory option", memory); });
  if (threads == 0) threads = usable_cores();
  return {threads, memory > 0 ? memory : default_memory(threads)};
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
