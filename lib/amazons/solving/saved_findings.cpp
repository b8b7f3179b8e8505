#include "amazons/solving/saved_findings.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr std::size_t kFindingsKept = 1 << 17;
constexpr std::size_t kKeyBytes = 20;

bool is_possible(const checkpoint::Test& test) {
  return test.position.size() == kKeyBytes && std::abs(test.target) <= kSquares;
}

}  // namespace

SavedFindings::SavedFindings(const std::string& path, const std::string& job)
    : file_(path, {job, is_possible}), earlier_(file_.load()), results_(kFindingsKept) {
  for (const checkpoint::Result& result : earlier_.results) results_.add(result);
}

// A checkpoint asks whether a score reaches a target. Here that is the spare moves that can be done
// without, so the target is minus the spare moves.

double SavedFindings::teach(Solver& solver) const {
  for (const checkpoint::Result& result : earlier_.results) {
    ByteReader in(result.test.position);
    PositionKey key;
    key.low = in.get(8);
    key.queens = in.get(8);
    key.middle = static_cast<std::uint32_t>(in.get(4));
    solver.learn({key, -result.test.target, result.reached, result.nodes});
  }
  return earlier_.seconds;
}

void SavedFindings::add(const Finding& finding) {
  ByteWriter key;
  key.put(finding.key.low, 8);
  key.put(finding.key.queens, 8);
  key.put(finding.key.middle, 4);
  const std::lock_guard lock(mutex_);
  if (results_.add({{key.bytes(), -finding.spare}, finding.wins, finding.nodes})) has_news_ = true;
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
