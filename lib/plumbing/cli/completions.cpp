#include "plumbing/cli/completions.hpp"

#include <algorithm>

#include "plumbing/base/format.hpp"
#include "plumbing/system/child_process.hpp"

namespace fourfold::core {
namespace {

constexpr const char* kBashFunction = R"(_{0}_complete() {{
  local word words='{1}' current=${{COMP_WORDS[COMP_CWORD]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case $word in
{2}    esac
  done
  case ${{COMP_WORDS[COMP_CWORD-1]}} in
{3}    *) [[ $current == -* ]] || words='{4}' ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _{0}_complete {0}
)";

bool is_option(const OptionDescription& option) { return option.names[0].starts_with('-'); }

/// With spaces between them; empty if the value is free.
std::string choices_of(const OptionDescription& option) {
  std::string choices = option.value;
  const auto is_placeholder = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (std::any_of(choices.begin(), choices.end(), is_placeholder)) return "";
  std::replace(choices.begin(), choices.end(), '|', ' ');
  return choices;
}

std::string option_names(const CommandDescription& command) {
  std::string names;
  for (const OptionDescription& option : command.options) {
    if (is_option(option)) names += fmt::format(" {}", fmt::join(option.names, " "));
  }
  return names;
}

std::string command_names(const CommandDescription& tool) {
  std::string names;
  for (const CommandDescription& command : tool.subcommands) names += ' ' + command.name;
  return names;
}

std::string bash_values(const CommandDescription& command) {
  std::string cases;
  for (const OptionDescription& option : command.options) {
    if (is_option(option) && !option.value.empty())
      cases +=
          fmt::format("    {}) words='{}' ;;\n", fmt::join(option.names, "|"), choices_of(option));
  }
  for (const CommandDescription& inner : command.subcommands) cases += bash_values(inner);
  return cases;
}

std::string zsh_specs(const CommandDescription& command) {
  std::string specs;
  for (const OptionDescription& option : command.options) {
    const std::string choices = choices_of(option);
    const std::string value =
        option.value.empty() ? ""
        : choices.empty()
            ? fmt::format(":{}:_files", option.value.substr(0, option.value.find(':')))
            : fmt::format(":value:({})", choices);
    for (const std::string& name : option.names) {
      if (is_option(option))
        specs += ' ' + shell_word(fmt::format("*{}[{}]{}", name, option.help, value));
    }
  }
  return specs;
}

std::string fish_lines(const std::string& start, const CommandDescription& command) {
  std::string lines;
  for (const OptionDescription& option : command.options) {
    if (!is_option(option)) continue;
    lines += start;
    for (const std::string& name : option.names)
      lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    const std::string choices = choices_of(option);
    if (!option.value.empty()) lines += choices.empty() ? " -r" : " -x -a " + shell_word(choices);
    lines += " -d " + shell_word(option.help) + '\n';
  }
  return lines;
}

}  // namespace

std::string bash_completion(const CommandDescription& tool) {
  std::string commands;
  for (const CommandDescription& command : tool.subcommands)
    commands += fmt::format("      {}) words+='{}' ;;\n", command.name, option_names(command));
  return fmt::format(fmt::runtime(kBashFunction), tool.name, option_names(tool), commands,
                     bash_values(tool), command_names(tool));
}

std::string zsh_completion(const CommandDescription& tool) {
  std::string text = fmt::format("#compdef {}\nlocal -a specs=({})\ncase $words[2] in\n", tool.name,
                                 zsh_specs(tool));
  for (const CommandDescription& command : tool.subcommands)
    text += fmt::format("  {}) specs+=({}) ;;\n", command.name, zsh_specs(command));
  return text +
         fmt::format("esac\n_arguments $specs {}'*:file:_files'\n",
                     tool.subcommands.empty() ? "" : "'1:command:(" + command_names(tool) + ")' ");
}

std::string fish_completion(const CommandDescription& tool) {
  const std::string start = "complete -c " + tool.name;
  std::string text = fish_lines(start, tool);
  for (const CommandDescription& command : tool.subcommands) {
    text += fmt::format("{} -n __fish_use_subcommand -a {} -d {}\n", start, command.name,
                        shell_word(command.summary));
    text += fish_lines(fmt::format("{} -n '__fish_seen_subcommand_from {}'", start, command.name),
                       command);
  }
  return text;
}

}  // namespace fourfold::core
