#include <fmt/format.h>

#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/description.hpp"

namespace fourfold {
namespace {

constexpr const char* kEnd = R"(.SH EXIT STATUS
.TP
0
All done.
.TP
1
A check found a wrong result.
.TP
2
Wrong usage, or some input was refused.
.TP
3
A file could not be read or written, or memory ran out.
.TP
130, 143
Interrupted; finished work is saved.
.SH SEE ALSO
The whole manual is in share/doc/fourfold under the installation prefix.
)";

/// One line of text that roff leaves as it is.
std::string roff(std::string_view text) {
  std::string line = R"(\&)";
  for (const char c : text) {
    line += c == '\\'   ? R"(\e)"
            : c == '-'  ? R"(\-)"
            : c == '\'' ? R"(\(aq)"
            : c == '`'  ? R"(\(ga)"
                        : std::string(1, c);
  }
  return line;
}

std::string options_of(const CommandDescription& command) {
  std::string text;
  for (const OptionDescription& option : command.options) {
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                        roff(fmt::format("{}", fmt::join(option.names, ", "))), roff(option.value),
                        roff(option.help));
  }
  return text;
}

}  // namespace

std::string manual_page(const CommandDescription& tool) {
  std::string text = fmt::format(
      ".TH {0} 1 \"\" \"fourfold {1}\"\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n.B "
      "{0}\n{3}[OPTION...] "
      "[ARGUMENT...]\n.SH OPTIONS\n{4}",
      tool.name, version(), roff(tool.summary), tool.subcommands.empty() ? "" : "[COMMAND] ",
      options_of(tool));
  if (!tool.subcommands.empty()) text += ".SH COMMANDS\n";
  for (const CommandDescription& command : tool.subcommands)
    text += fmt::format(".SS {}\n{}\n{}", command.name, roff(command.summary), options_of(command));
  text += ".SH EXAMPLES\n.nf\n";
  for (const std::string_view line : split(tool.examples, "\n")) text += roff(trim(line)) + '\n';
  return text + ".fi\n" + kEnd;
}

}  // namespace fourfold
