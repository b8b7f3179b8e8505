#include "checking/proof/check_file.hpp"

#include "checking/proof/checker.hpp"
#include "checking/proof/format.hpp"
#include "checking/proof/version1/checker.hpp"

namespace fourfold::core::proof {
namespace {

template <class Set>
class StoredStrategy final : public Strategy<Set> {
 public:
  StoredStrategy(const Proof& proof, Side side, std::uint64_t& choices, const Observer& observer)
      : reader_(proof.blocks[side]),
        version_(proof.version),
        choices_(choices),
        observer_(observer) {}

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

 private:
  int next() {
    if (++choices_ % 4096 == 0) observer_({"checking", choices_});
    return reader_.next();
  }

  ChoiceReader reader_;
  int version_;
  std::uint64_t& choices_;
  const Observer& observer_;
};

void check_steps(std::string_view bytes, std::size_t memory, const Observer& observer,
                 Judgement& judgement) {
  const Proof proof = decode_proof(bytes);
  const Claim& claim = judgement.claim = proof.claim;
  with_set_for(claim.width, claim.height, [&]<class Set>(Set /*kind*/) {
    const Grid<Set> grid(claim.width, claim.height);
    for (const Side side : {Side::kMover, Side::kWaiter}) {
      StoredStrategy<Set> strategy(proof, side, judgement.choices[side], observer);
      Checker<Set>(grid, claim, side, strategy, memory).run();
      if (strategy.has_more()) throw Refutation("a strategy has moves left over", claim.columns());
    }
  });
}

void check_version1(std::string_view bytes, const Observer& observer, Judgement& judgement) {
  const version1::Proof proof = version1::decode_proof(bytes);
  judgement.claim = {proof.width, proof.height, stones_of_game(proof.moves), proof.score};
  judgement.choices = {proof.of_mover.size(), proof.of_waiter.size()};
  version1::check_proof(proof, observer);
}

}  // namespace

Judgement check_file(std::string_view bytes, std::size_t memory, const Observer& observer) {
  ByteWriter old_start;
  version1::kSignature.write(old_start);
  Judgement judgement;
  try {
    if (bytes.starts_with(old_start.bytes())) {
      check_version1(bytes, observer, judgement);
    } else {
      check_steps(bytes, memory, observer, judgement);
    }
  } catch (const Refutation& refutation) {
    judgement.refutation = refutation;
  }
  return judgement;
}

}  // namespace fourfold::core::proof
