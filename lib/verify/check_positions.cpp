#include "verify/check_positions.hpp"

#include "connect4/history.hpp"
#include "notation/moves.hpp"

namespace fourfold::core {
namespace {

struct Slot : FedRecord {
  std::vector<Verdict> verdicts;
};

void check(const PositionCheckers& checkers, Slot& slot, const ThreadContext& context) {
  const Dialect& dialect = slot.source->dialect;
  interpret(slot.raw, dialect, slot.record);
  slot.verdicts.clear();
  if (slot.record.error.empty()) {
    const auto moves = moves_of(slot.record, dialect);
    for (const auto& checker : checkers)
      slot.verdicts.push_back(checker->check(slot.record, moves, context));
  } else {
    slot.verdicts.push_back({.result = Verdict::Result::kRefused, .message = slot.record.error});
  }
  for (Verdict& verdict : slot.verdicts) {
    verdict.source = slot.source->name;
    verdict.line = slot.raw.line;
    verdict.position = slot.record.text;
  }
}

}  // namespace

std::optional<Moves> moves_of(const Record& record, const Dialect& dialect) {
  if (!record.is_move_list) return find_moves_to(record.position);
  Moves moves;
  play_moves(record.text, dialect.board, dialect.zero_based, &moves);
  return moves;
}

void check_positions(const PositionCheckers& checkers, const PositionChecks& checks) {
  Batch batch{.threads = checks.threads};
  std::vector<Slot> slots(batch.slots());
  RecordFeed feed(checks.read, checks.shard);
  std::uint64_t done = 0;

  batch.read = [&](std::size_t slot, Wait wait) { return feed.next(slots[slot], wait); };
  batch.work = [&](std::size_t slot, const ThreadContext& context) {
    check(checkers, slots[slot], context);
  };
  batch.write = [&](std::size_t slot) {
    ++done;
    checks.on_verdicts(slots[slot].verdicts, slots[slot]);
    if (feed.release(slots[slot])) std::exchange(slots[slot], {});
  };
  batch.tick = [&] { checks.on_progress(done); };
  batch.rest = checks.on_waiting_for_input;
  batch.help = [&](const ThreadContext& context) { return checkers[0]->help(context); };
  batch.run();
}

}  // namespace fourfold::core
