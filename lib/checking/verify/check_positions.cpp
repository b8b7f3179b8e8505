#include "checking/verify/check_positions.hpp"

namespace fourfold::core {
namespace {

struct Slot {
  Record record;
  std::size_t long_bytes = 0;
  std::vector<Verdict> verdicts;
};

void check(const PositionCheckers& checkers, Slot& slot, const ThreadContext& context) {
  slot.verdicts.clear();
  if (slot.record.error.empty()) {
    // The user's own move order where there is one, since a solver's fault may depend on it.
    const auto moves = slot.record.moves();
    for (const auto& checker : checkers)
      slot.verdicts.push_back(checker->check(slot.record, moves, context));
  } else {
    slot.verdicts.push_back({.result = Verdict::Result::kRefused, .message = slot.record.error});
  }
  for (Verdict& verdict : slot.verdicts) {
    verdict.source = slot.record.source;
    verdict.line = slot.record.line;
    verdict.position = slot.record.text;
  }
}

}  // namespace

void check_positions(const PositionCheckers& checkers, const PositionChecks& checks) {
  Batch batch{.threads = checks.threads};
  std::vector<Slot> slots(batch.slots());
  RecordFeed feed(checks.read, checks.shard);
  std::uint64_t done = 0;

  batch.read = [&](std::size_t slot, Wait wait) {
    return feed.next(slots[slot].record, slots[slot].long_bytes, wait);
  };
  batch.work = [&](std::size_t slot, const ThreadContext& context) {
    check(checkers, slots[slot], context);
  };
  batch.write = [&](std::size_t slot) {
    ++done;
    checks.on_verdicts(slots[slot].verdicts, slots[slot].record);
    if (feed.release(slots[slot].long_bytes)) std::exchange(slots[slot], {});
  };
  batch.tick = [&] { checks.on_progress(done); };
  batch.rest = checks.on_waiting_for_input;
  batch.help = [&](const ThreadContext& context) { return checkers[0]->help(context); };
  batch.run();
}

}  // namespace fourfold::core
