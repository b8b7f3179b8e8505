#include "verify/check_positions.hpp"

#include <fmt/core.h>

#include <utility>

namespace fourfold {

void check_positions(CrossChecker& checker, const PositionChecks& checks, Tally& tally) {
  struct Slot {
    RawRecord raw;
    const Source* source = nullptr;
    Record record;
    Opinions opinions;
  };
  Batch batch{.threads = checks.threads};
  std::vector<Slot> slots(batch.slots());
  std::uint64_t done = 0;

  batch.read = [&](std::size_t index, Wait wait) {
    return checks.read(slots[index].raw, slots[index].source, wait);
  };
  batch.work = [&](std::size_t index, const Seat& seat) {
    Slot& slot = slots[index];
    interpret(slot.raw, slot.source->dialect, slot.record);
    if (!slot.record.error.empty()) return;
    slot.opinions = checker.check(slot.record.position, slot.record.known, checks.weak, seat);
  };
  batch.write = [&](std::size_t index) {
    const Slot slot = std::exchange(slots[index], {});
    ++done;
    if (!slot.record.error.empty())
      return checks.on_refused(describe_refusal(*slot.source, slot.raw, slot.record));
    if (!slot.record.known) ++tally.without_expected;
    ++(slot.opinions.agree() ? tally.passed : tally.failed);
    if (slot.opinions.agree()) return;
    checks.on_disagreement(fmt::format("{}:{}: {}: {}", slot.source->name, slot.raw.line,
                                       slot.record.text, slot.opinions.describe()));
  };
  batch.tick = [&] { checks.on_progress(done); };
  batch.rest = checks.on_waiting_for_input;
  batch.help = [&](const Seat& seat) { return checker.help(seat); };
  batch.run();
}

}  // namespace fourfold
