#pragma once

#include <string>
#include <vector>

namespace fourfold::core {

struct OptionDescription {
  std::vector<std::string> names;  ///< With their dashes; or one without, for an argument.
  std::string value;               ///< Empty for a flag. Choices are listed as `a|b`.
  std::string help;
};

struct CommandDescription {
  std::string name;
  std::string summary;
  std::vector<OptionDescription> options;
  std::vector<CommandDescription> subcommands;
};

std::string bash_completion(const CommandDescription& tool);
std::string zsh_completion(const CommandDescription& tool);
std::string fish_completion(const CommandDescription& tool);

}  // namespace fourfold::core
