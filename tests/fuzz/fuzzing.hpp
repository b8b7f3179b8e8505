#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// Each fuzzer defines this. Refusing the bytes with one of our errors is a right answer.
void fuzz(const std::string& bytes);

inline void expect(bool holds) {
  if (!holds) std::abort();
}

}  // namespace fourfold::core

// NOLINTNEXTLINE(misc-definitions-in-headers): a fuzzer is one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    fourfold::core::fuzz(std::string(data, data + size));
  } catch (const fourfold::core::InputError&) {
  } catch (const fourfold::core::FileError&) {
  }
  return 0;
}
