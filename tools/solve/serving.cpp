#include "serving.hpp"

#include "cli/values.hpp"

namespace fourfold::core {

void ServingOptions::add_to(CommandLine& command_line) {
  command_line.group("Serving");
  command_line.flag("--serve", "Start a web server, with a page to explore and play", is_wanted);
  command_line.option("--port", "N", "The server's port, or 0 for a free one; default: 8044",
                      [this](const std::string& text) { port = parse_int(text, 0, 65535); });
  command_line.option("--host", "ADDRESS", "Where the server listens; default: 127.0.0.1",
                      [this](const std::string& text) {
                        // The system would take an empty name for every address.
                        if (text.empty()) throw InputError("the address is empty");
                        host = text;
                      });
  command_line.repeatable_option("--allow-origin", "URL",
                                 "Let that site's pages use the server; may be repeated", origins);
}

void ServingOptions::check_usage(const CommandLine& command_line) {
  for (const char* flag : {"--port", "--host", "--allow-origin"})
    command_line.require_with(flag, {"--serve"});
  // Each request says what to solve, and how.
  command_line.forbid_together(
      "--serve", {"FILE",         "--position",  "--zero-based",   "--one-based",  "--bottom-first",
                  "--scores",     "--column",    "--input-format", "--to-move",    "--score-column",
                  "--header",     "--delimiter", "--layout",       "--cell-order", "--symbols",
                  "--planes",     "--weak",      "--analyze",      "--driver",     "--first-guess",
                  "--node-limit", "--max-depth", "--fields",       "--format",     "--output",
                  "--shard",      "--show",      "--describe",     "--review",     "--stats",
                  "--compat",     "--play",      "--level",        "--checkpoint", "--dry-run"});
}

}  // namespace fourfold::core
