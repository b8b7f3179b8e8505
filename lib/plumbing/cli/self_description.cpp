#include <unistd.h>

#include <CLI/CLI.hpp>
#include <filesystem>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/version.hpp"
#include "plumbing/cli/command_line.hpp"
#include "plumbing/system/child_process.hpp"

namespace fourfold::core {
namespace {

// help2man makes a section of a line between asterisks.
constexpr const char* kExitStatus = R"(
*Exit status*
  0: all done. 1: a check found a wrong result. 2: wrong usage, or some input was refused.
  3: a file could not be read or written, or memory ran out. 130 or 143: interrupted.

*See also*
  The whole manual is in share/doc/fourfold under the installation prefix.
)";

// A script of completions is a line for each subcommand and each option, between a start and an
// end.

constexpr const char* kBashScript = R"(_{0}_complete() {{
  local flags words typed="${{COMP_WORDS[*]:0:COMP_CWORD}} " current=${{COMP_WORDS[COMP_CWORD]}}
{1}  [[ $current == -* ]] && words=$flags
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _{0}_complete {0}
)";

constexpr const char* kZshScript = R"zsh(#compdef {0}
local -a specs verbs
{1}_arguments $specs ${{verbs:+"1:command:($verbs)"}} '*:file:_files'
)zsh";

struct Completion {
  std::string tool;
  std::string command;  ///< The subcommand that an option belongs to, if any.
  std::string name;     ///< Of a subcommand, or with its dashes of an option.
  std::string help;
  /// Nothing for a flag, and empty if the value is free.
  std::optional<std::string> choices;
};

std::string bash_line(const Completion& one) {
  if (one.name[0] != '-') return fmt::format("  ((COMP_CWORD == 1)) && words+=' {}'\n", one.name);
  return fmt::format("  [[ $typed == *' {}'* ]] && flags+=' {}'\n", one.command, one.name) +
         (one.choices
              ? fmt::format("  [[ $typed == *' {} ' ]] && words='{}'\n", one.name, *one.choices)
              : "");
}

std::string zsh_line(const Completion& one) {
  if (one.name[0] != '-') return fmt::format("verbs+={}\n", one.name);
  const std::string value = !one.choices           ? ""
                            : one.choices->empty() ? ":value:_files"
                                                   : ":value:(" + *one.choices + ')';
  return fmt::format("[[ $words[2] == {}* ]] && specs+={}\n", one.command,
                     shell_word(fmt::format("*{}[{}]{}", one.name, one.help, value)));
}

std::string fish_line(const Completion& one) {
  std::string line = fmt::format("complete -c {} -d {}", one.tool, shell_word(one.help));
  if (one.name[0] != '-') return line + " -n __fish_use_subcommand -a " + one.name + '\n';
  if (!one.command.empty()) line += " -n '__fish_seen_subcommand_from " + one.command + "'";
  if (one.choices) line += one.choices->empty() ? " -r" : " -x -a " + shell_word(*one.choices);
  return line + (one.name[1] == '-' ? " -l " + one.name.substr(2) : " -s " + one.name.substr(1)) +
         '\n';
}

std::string completions(const CLI::App& app, const std::string& tool, const std::string& command,
                        std::string (*line_of)(const Completion&)) {
  std::string lines;
  for (const CLI::App* inner : app.get_subcommands({})) {
    lines += line_of({tool, "", inner->get_name(), inner->get_description()});
    lines += completions(*inner, tool, inner->get_name(), line_of);
  }
  for (const CLI::Option* option : app.get_options()) {
    Completion one{tool, command, "", option->get_description()};
    // Choices are listed as `a|b`, and a free value has a name in capitals.
    if (const std::string value = option->get_type_name(); option->get_expected_max() > 0)
      one.choices =
          value == to_lower(value) ? fmt::to_string(fmt::join(split(value, "|"), " ")) : "";
    const std::string names = option->get_positional() ? "" : option->get_name(false, true);
    for (const std::string_view name : split(names, ",")) {
      one.name = name;
      lines += line_of(one);
    }
  }
  return lines;
}

/// CLI11's own help is laid out differently in each version, so help2man gets this.
std::string man_options(const CLI::App& command) {
  std::string text;
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr() && command.get_parent() != nullptr) continue;
    text += fmt::format(
        "  {} {}  {}\n",
        fmt::join(split(option->get_name(option->get_positional(), true), ","), ", "),
        option->get_expected_max() > 0 ? option->get_type_name() : "", option->get_description());
  }
  for (const CLI::App* inner : command.get_subcommands({}))
    text += fmt::format("\n*Command {}*\n{}\n\n{}", inner->get_name(), inner->get_description(),
                        man_options(*inner));
  return text;
}

}  // namespace

std::optional<std::string> CommandLine::describe(const std::string& examples,
                                                 const std::string& program,
                                                 const std::string& form) const {
  const CLI::App& app = *app_;
  if (std::error_code error; std::filesystem::is_regular_file(form, error)) return std::nullopt;
  const std::string tool = std::filesystem::path(program).filename();
  if (form == "bash") return fmt::format(kBashScript, tool, completions(app, tool, "", bash_line));
  if (form == "zsh") return fmt::format(kZshScript, tool, completions(app, tool, "", zsh_line));
  if (form == "fish") return completions(app, tool, "", fish_line);
  if (form == "man-text") {
    // Without blank lines, help2man would run the examples together.
    return fmt::format("Usage: {} [OPTIONS] {}\n{}\n\nOptions:\n{}\n{}\n{}", tool,
                       app.get_subcommands({}).empty() ? "[FILE...]" : "[COMMAND]",
                       app.get_description(), man_options(app),
                       fmt::join(split(examples, "\n"), "\n\n"), kExitStatus);
  }
  if (form != "man") return std::nullopt;
  // help2man hands the program's path to a shell unquoted, so it gets a short one.
  std::filesystem::current_path(std::filesystem::canonical("/proc/self/exe").parent_path());
  execlp("help2man", "help2man", "--no-info", "--source=fourfold", "--name",
         app.get_description().c_str(), "--version-string", version(),
         "--help-option=--describe man-text", ("./" + tool).c_str(), nullptr);
  throw FileError("the man page needs help2man");
}

}  // namespace fourfold::core
