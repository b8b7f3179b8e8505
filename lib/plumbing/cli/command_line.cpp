#include "plumbing/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/version.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {
namespace {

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
  // In newer versions of CLI11, a subcommand's list of options ends with those of its parent.
  root_->single_valued.push_back(app_->get_option(names.substr(names.rfind(',') + 1)));
}

void CommandLine::option(const std::string& names, const std::string& value_name,
                         const std::string& help, std::string& value) {
  option(names, value_name, help, [&value](const std::string& text) { value = not_empty(text); });
}

void CommandLine::repeatable_option(const std::string& names, const std::string& value_name,
                                    const std::string& help, const Setter& add) {
  const auto add_each = [add,
                         name = names.substr(names.rfind(',') + 1)](const CLI::results_t& values) {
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
    if (const auto text = describe(root_->examples, argv[0], argv[2])) {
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

// CLI11 is slow to compare names, so only the options that were given are asked.
bool CommandLine::has(const std::string& option) const {
  const auto is_it = [&](const CLI::Option* one) {
    return one->count() > 0 && one->check_name(option);
  };
  return !std::as_const(*app_).get_options(is_it).empty();
}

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
