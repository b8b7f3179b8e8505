#pragma once

// `POST /api/solve`: a list of positions in, and a list of rows out.

#include <string>
#include <vector>

#include "files/records/read_options.hpp"
#include "solving/fields.hpp"

namespace fourfold::core {

constexpr std::size_t kLongestList = 1000;

struct ListJob {
  std::vector<std::string> positions;
  ReadOptions reading;
  std::vector<Field> fields;
  Question question;
  double seconds = 0;  ///< For the whole list.
};

/// A JSON list of the rows that `solve --format jsonl` prints.
std::string solve_position_list(Solver& solver, const ListJob& job, const ThreadContext& context);

}  // namespace fourfold::core
