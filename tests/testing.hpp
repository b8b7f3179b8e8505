#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "notation/moves.hpp"
#include "support/error.hpp"
#include "support/file.hpp"

namespace fourfold {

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

#define CHECK_MENTIONS(text, part)                \
  do {                                            \
    const std::string& whole = (text);            \
    INFO(whole);                                  \
    CHECK(whole.find(part) != std::string::npos); \
  } while (false)

class ScratchFolder {
 public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "fourfold-XXXXXX") {
    REQUIRE(mkdtemp(path_.data()) != nullptr);
  }
  ~ScratchFolder() { std::filesystem::remove_all(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

}  // namespace fourfold
