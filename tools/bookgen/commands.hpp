#pragma once

#include "book/walk.hpp"
#include "options.hpp"

namespace fourfold {

/// What the positions may take: the memory that the search leaves.
inline Resources resources_for(const BookgenOptions& options, Console& console) {
  return {options.machine.threads(), usable_memory() - options.machine.memory(),
          console.observer()};
}

// In generating.cpp.
void run_generate(BookgenOptions options, Console& console);
void run_dry(const BookgenOptions& options, Console& console);
void run_merge(const BookgenOptions& options, Console& console);

// In listing.cpp.
void run_info(const BookgenOptions& options, Console& console);
void run_dump(const BookgenOptions& options, Console& console);
void run_convert(const BookgenOptions& options, Console& console);
void run_sample(const BookgenOptions& options, Console& console);

}  // namespace fourfold
