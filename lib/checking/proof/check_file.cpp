#include "checking/proof/check_file.hpp"

#include "checking/proof/checker.hpp"
#include "checking/proof/format.hpp"
#include "checking/proof/version1.hpp"

namespace fourfold::core::proof {
namespace {

template <class Set>
class StoredStrategy final : public Strategy<Set> {
 public:
  StoredStrategy(const Proof& proof, Side side, std::uint64_t& choices, const Observer& observer)
      : reader_(proof, side), version_(proof.version), choices_(choices), observer_(observer) {}

  int move(const State<Set>& /*now*/, const EarlierSteps<Set>& /*earlier*/) override {
    return next();
  }
  Step step(const State<Set>& /*now*/, const EarlierSteps<Set>& /*earlier*/) override {
    return decode_step(next(), version_);
  }
  std::vector<Pair> pairs() override {
    std::vector<Pair> pairs(std::max(next(), 0));
    for (Pair& pair : pairs) pair = {next(), next()};
    return pairs;
  }
  bool has_more() { return reader_.next() >= 0; }
  int next() {
    if (++choices_ % 4096 == 0) observer_({"checking", choices_});
    return reader_.next();
  }

 private:
  ChoiceReader reader_;
  int version_;
  std::uint64_t& choices_;
  const Observer& observer_;
};

}  // namespace

Judgement check_file(std::string_view bytes, std::size_t memory, const Observer& observer) {
  const Proof proof = decode_proof(bytes);
  const Claim& claim = proof.claim;
  Judgement judgement{claim};
  try {
    with_grid(claim.variant, [&]<class Set>(const Grid<Set>& grid) {
      for (const Side side : {Side::kMover, Side::kWaiter}) {
        StoredStrategy<Set> strategy(proof, side, judgement.choices[side], observer);
        if (proof.version == 1) {
          Version1Checker<Set>(grid, claim, side, [&](auto&) { return strategy.next(); }).run();
        } else {
          Checker<Set>(grid, claim, side, strategy, memory).run();
        }
        if (strategy.has_more())
          throw Refutation("a strategy has moves left over", claim.columns());
      }
    });
  } catch (const Refutation& refutation) {
    judgement.refutation = refutation;
  }
  return judgement;
}

}  // namespace fourfold::core::proof
