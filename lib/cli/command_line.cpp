#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/description.hpp"
#include "cli/values.hpp"
#include "system/file.hpp"

namespace fourfold {
namespace {

constexpr std::string_view kExamplesTitle = "Examples:\n";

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

/// For the build, which installs what `TOOL --describe FORM` prints.
void describe(const CLI::App& app, const std::string& program, std::string_view form) {
  CommandDescription tool = description_of(app);
  tool.name = program.substr(program.rfind('/') + 1);
  tool.examples = app.get_footer().substr(kExamplesTitle.size());
  const auto write = parse_choice<decltype(&manual_page)>(form, {{"man", manual_page},
                                                                 {"bash", bash_completion},
                                                                 {"zsh", zsh_completion},
                                                                 {"fish", fish_completion}});
  File::standard_output().write(write(tool));
}

/// A tool may have a `--describe` of its own, for files.
bool asks_for_description(int argc, char** argv) {
  if (argc != 3 || std::string_view(argv[1]) != "--describe") return false;
  const std::string_view form = argv[2];
  std::error_code error;
  return (form == "man" || form == "bash" || form == "zsh" || form == "fish") &&
         !std::filesystem::is_regular_file(form, error);
}

std::string last_name(const std::string& names) { return names.substr(names.rfind(',') + 1); }

const std::string& not_empty(const std::string& value) {
  if (value.empty()) throw InputError("the value is empty");
  return value;
}

}  // namespace

struct CommandLine::Root : CLI::App {
  using CLI::App::App;
  std::vector<const CLI::Option*> single_valued;  ///< Of all commands.
};

CommandLine::CommandLine(const std::string& name, const std::string& summary,
                         const std::string& examples)
    : root_(std::make_shared<Root>(summary, name)), app_(root_.get()) {
  app_->footer(std::string(kExamplesTitle) + examples);
  app_->set_version_flag("--version", name + " (fourfold) " + version());
  app_->require_subcommand(0, 1);
}

CommandLine CommandLine::subcommand(const std::string& name, const std::string& summary) {
  return {root_, app_->add_subcommand(name, summary)->fallthrough()};
}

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
  if (asks_for_description(argc, argv)) {
    describe(*app_, argv[0], argv[2]);
    return false;
  }
  try {
    app_->parse(argc, argv);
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
  for (const std::string& other : others) {
    if (has(option) && has(other))
      throw InputError(fmt::format("{} cannot go with {}", option, other));
  }
}

void CommandLine::require_with(const std::string& option,
                               const std::vector<std::string>& others) const {
  if (has(option) &&
      std::none_of(others.begin(), others.end(), [&](const auto& other) { return has(other); })) {
    throw InputError(fmt::format("{} needs {}", option, fmt::join(others, " or ")));
  }
}

}  // namespace fourfold
