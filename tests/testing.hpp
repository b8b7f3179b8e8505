#pragma once

#include <fstream>
#include <string>

#include "catch.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {

inline Position played(std::string_view moves, Board board = {}) {
  return play_moves(moves, board, false);
}

inline std::string read_file(const std::string& path) {
  return std::string(FileContents(path).bytes());
}

inline void write_file(const std::string& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

inline std::string golden(const std::string& name) { return FOURFOLD_GOLDEN "/" + name; }

/// The message of the `Error` that the call throws.
template <class Error, class Call>
std::string complaint(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace fourfold::core
