#include "amazons/solving/saved_findings.hpp"

#include "long_solve/checkpoint/audit.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr std::size_t kFindingsKept = 1 << 17;
constexpr std::size_t kKeyBytes = 20;

PositionKey key_in(const checkpoint::Test& test) {
  ByteReader in(test.position);
  PositionKey key;
  key.low = in.get(8);
  key.queens = in.get(8);
  key.middle = static_cast<std::uint32_t>(in.get(4));
  return key;
}

bool is_possible(const checkpoint::Test& test) {
  if (test.position.size() != kKeyBytes || std::abs(test.target) > kSquares) return false;
  const Snapshot position = key_in(test).position();
  return PositionKey(position) == key_in(test) && (position.mover & position.waiter) == 0 &&
         ((position.mover | position.waiter) & position.empty) == 0;
}

// A checkpoint asks whether a score reaches a target. Here that is the spare moves that can be done
// without, so the target is minus the spare moves.
Finding finding_of(const checkpoint::Result& result) {
  return {key_in(result.test), -result.test.target, result.reached, result.nodes};
}

}  // namespace

SavedFindings::SavedFindings(const std::string& path, const std::string& job)
    : name_(printable(path)),
      file_(path, {job, is_possible, kExactSolverVersion}),
      earlier_(file_.load()),
      results_(kFindingsKept) {}

std::optional<std::string> SavedFindings::audit(int threads, std::size_t memory,
                                                const Observer& observer) {
  if (!earlier_.is_by_other_solver) return std::nullopt;
  Solver solver(threads, memory);
  const auto decide = [&](const checkpoint::Test& test, std::uint64_t nodes,
                          const ThreadContext& context) -> std::optional<bool> {
    const auto [mover, waiter, empty] = key_in(test).position();
    const Limits limits{.nodes = nodes};
    Allowance allowance(limits);
    try {
      return solver.wins({mover, waiter, empty, -test.target}, allowance, context);
    } catch (const Allowance::Spent&) {
      return std::nullopt;
    }
  };
  has_news_ = true;  // So that the next run need not check them again.
  return checkpoint::audit(
      name_, earlier_.results,
      {threads, decide,
       [&](const checkpoint::Result& result) { solver.learn(finding_of(result)); }},
      observer);
}

double SavedFindings::teach(Solver& solver) {
  for (const checkpoint::Result& result : earlier_.results) {
    results_.add(result);
    solver.learn(finding_of(result));
  }
  return earlier_.seconds;
}

void SavedFindings::add(const Finding& finding) {
  ByteWriter key;
  key.put(finding.key.low, 8);
  key.put(finding.key.queens, 8);
  key.put(finding.key.middle, 4);
  const std::lock_guard lock(mutex_);
  if (results_.add({{key.bytes(), -finding.spare}, finding.wins, finding.nodes}))
    has_news_ = has_grown_ = true;
}

bool SavedFindings::save(std::uint64_t nodes) {
  std::unique_lock lock(mutex_);
  if (!has_news_) return !results_.all().empty();
  checkpoint::Work work{earlier_.seconds + watch_.seconds(), earlier_.nodes + nodes,
                        results_.all()};
  has_news_ = false;
  lock.unlock();
  file_.save([&] { return std::move(work); });
  return true;
}

}  // namespace fourfold::core::amazons
