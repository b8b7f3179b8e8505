#pragma once

#include "results.hpp"

namespace fourfold::core {

// Defined in positions.cpp, book.cpp and proofs.cpp.

void verify_positions(const VerifyOptions& options, Console& console, Results& results);
void verify_book(const VerifyOptions& options, Console& console, Results& results);
void write_proof(const VerifyOptions& options, Console& console, Results& results);
void verify_proof(const VerifyOptions& options, Console& console, Results& results);

}  // namespace fourfold::core
