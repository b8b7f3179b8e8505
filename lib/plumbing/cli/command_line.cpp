#include "plumbing/cli/command_line.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <optional>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/version.hpp"
#include "plumbing/cli/completions.hpp"
#include "plumbing/system/file.hpp"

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

CommandDescription description_of(const CLI::App& app) {
  CommandDescription command{app.get_name(), app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr() && app.get_parent() != nullptr) continue;
    OptionDescription described{.help = option->get_description()};
    const std::string names = option->get_name(option->get_positional(), true);
    for (const std::string_view name : split(names, ",")) described.names.emplace_back(name);
    if (option->get_expected_max() > 0) described.value = option->get_type_name();
    command.options.push_back(described);
  }
  for (const CLI::App* inner : app.get_subcommands({}))
    command.subcommands.push_back(description_of(*inner));
  return command;
}

/// CLI11's own help is laid out differently in each version, so help2man gets this.
std::string man_options(const CommandDescription& command) {
  std::string text;
  for (const auto& [names, value, help] : command.options)
    text += fmt::format("  {} {}  {}\n", fmt::join(names, ", "), value, help);
  return text;
}

std::string man_text(const CommandDescription& tool, const std::string& examples) {
  std::string text = fmt::format("Usage: {} [OPTIONS] {}\n{}\n\nOptions:\n{}\n", tool.name,
                                 tool.subcommands.empty() ? "[FILE...]" : "[COMMAND]", tool.summary,
                                 man_options(tool));
  for (const CommandDescription& command : tool.subcommands) {
    text += fmt::format("*Command {}*\n{}\n\n{}\n", command.name, command.summary,
                        man_options(command));
  }
  // Without blank lines, help2man would run the examples together.
  return fmt::format("{}{}\n{}", text, fmt::join(split(examples, "\n"), "\n\n"), kExitStatus);
}

/// What the build installs is printed by `TOOL --describe FORM`. A tool may have a `--describe` of
/// its own, for files, so this is nothing if a file has that name.
std::optional<std::string> describe(const CLI::App& app, const std::string& examples,
                                    const std::string& program, const std::string& form) {
  if (std::error_code error; std::filesystem::is_regular_file(form, error)) return std::nullopt;
  CommandDescription tool = description_of(app);
  tool.name = std::filesystem::path(program).filename();
  if (form == "bash") return bash_completion(tool);
  if (form == "zsh") return zsh_completion(tool);
  if (form == "fish") return fish_completion(tool);
  if (form == "man-text") return man_text(tool, examples);
  if (form != "man") return std::nullopt;
  // help2man hands the program's path to a shell unquoted, so it gets a short one.
  std::filesystem::current_path(std::filesystem::canonical("/proc/self/exe").parent_path());
  execlp("help2man", "help2man", "--no-info", "--source=fourfold", "--name", tool.summary.c_str(),
         "--version-string", version(), "--help-option=--describe man-text",
         ("./" + tool.name).c_str(), nullptr);
  throw FileError("the man page needs help2man");
}

std::string last_name(const std::string& names) { return names.substr(names.rfind(',') + 1); }

const std::string& not_empty(const std::string& value) {
  if (value.empty()) throw InputError("the value is empty");
  return value;
}

}  // namespace

struct CommandLine::Root : CLI::App {
  using CLI::App::App;
  std::string examples;                           ///< As a footer, CLI11 would reflow them.
  std::vector<const CLI::Option*> single_valued;  ///< Of all commands.
};

CommandLine::CommandLine(const std::string& name, const std::string& summary,
                         const std::string& examples)
    : root_(std::make_shared<Root>(summary, name)), app_(root_.get()) {
  root_->examples = "Examples:\n" + examples;
  app_->set_version_flag("--version", name + " (fourfold) " + version());
  app_->require_subcommand(0, 1);
}

CommandLine CommandLine::subcommand(const std::string& name, const std::string& summary) {
  return {root_, app_->add_subcommand(name, summary)->fallthrough()};
}

void CommandLine::group(const std::string& heading) { app_->option_defaults()->group(heading); }

void CommandLine::flag(const std::string& names, const std::string& help,
                       const std::function<void()>& set) {
  app_->add_flag_callback(names, set, help);
}

void CommandLine::flag(const std::string& names, const std::string& help, bool& value) {
  flag(names, help, [&value] { value = true; });
}

void CommandLine::option(const std::string& names, const std::string& value_name,
                         const std::string& help, const Setter& set) {
  repeatable_option(names, value_name, help, set);
  root_->single_valued.push_back(app_->get_option(last_name(names)));
}

void CommandLine::option(const std::string& names, const std::string& value_name,
                         const std::string& help, std::string& value) {
  option(names, value_name, help, [&value](const std::string& text) { value = not_empty(text); });
}

void CommandLine::repeatable_option(const std::string& names, const std::string& value_name,
                                    const std::string& help, const Setter& add) {
  const auto add_each = [add, name = last_name(names)](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) add(value);
    } catch (const InputError& error) {
      throw InputError(error.problem().after(name + ": "));
    }
    return true;
  };
  app_->add_option(names, add_each, help)->type_name(value_name)->take_all();
}

void CommandLine::repeatable_option(const std::string& names, const std::string& value_name,
                                    const std::string& help, std::vector<std::string>& values) {
  repeatable_option(names, value_name, help,
                    [&values](const std::string& text) { values.push_back(not_empty(text)); });
}

void CommandLine::arguments(const std::string& name, const std::string& help,
                            std::vector<std::string>& values) {
  app_->add_option(name, values, help)->type_name("");
}

bool CommandLine::parse(int argc, char** argv) {
  if (argc == 3 && std::string_view(argv[1]) == "--describe") {
    if (const auto text = describe(*app_, root_->examples, argv[0], argv[2])) {
      File::standard_output().write(*text);
      return false;
    }
  }
  try {
    app_->parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    File::standard_output().write(fmt::format("{}\n\n{}\n", trim(app_->help()), root_->examples));
    return false;
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()) + "; see --help");
  }
  for (const CLI::Option* option : root_->single_valued) {
    if (option->count() < 2) continue;
    note_(fmt::format("{} is given {} times; only the last, {}, counts", option->get_name(),
                      option->count(), quote(option->results().back())));
  }
  return true;
}

bool CommandLine::was_chosen() const { return app_->parsed(); }

bool CommandLine::has(const std::string& option) const { return app_->count(option) > 0; }

void CommandLine::forbid_together(const std::string& option,
                                  const std::vector<std::string>& others) const {
  if (!has(option)) return;
  for (const std::string& other : others) {
    if (has(other)) throw InputError(fmt::format("{} cannot go with {}", option, other));
  }
}

void CommandLine::require_with(const std::string& option,
                               const std::vector<std::string>& others) const {
  if (has(option) &&
      std::none_of(others.begin(), others.end(), [&](const auto& other) { return has(other); })) {
    throw InputError(fmt::format("{} needs {}", option, fmt::join(others, " or ")));
  }
}

}  // namespace fourfold::core
