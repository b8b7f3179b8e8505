#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace fourfold::core {

/// `--serve`, and the flags that go only with it.
struct ServingOptions {
  bool is_wanted = false;
  std::string host = "127.0.0.1";
  int port = 8044;
  std::vector<std::string> origins;

  void add_to(CommandLine& command_line);
  static void check_usage(const CommandLine& command_line);
};

}  // namespace fourfold::core
