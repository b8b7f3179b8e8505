#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string_view>
#include <vector>

#include "checking/proof/claim.hpp"

namespace fourfold::core {

/// Writes a proof file as its choices come. Each side may be written by a thread of its own.
class ProofWriter {
 public:
  using Sink = std::function<void(std::string_view bytes)>;

  ProofWriter(const proof::Claim& claim, Sink sink);

  void add(proof::Side side, unsigned choice);
  void finish();

 private:
  void write_block(proof::Side side, const std::vector<unsigned>& choices);
  void write(std::string_view bytes);

  Sink sink_;
  proof::BySide<std::vector<unsigned>> unwritten_;
  std::mutex mutex_;
  std::uint32_t checksum_ = 0;
};

}  // namespace fourfold::core
