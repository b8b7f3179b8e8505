#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "support/error.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

namespace fourfold {

CommandLine::CommandLine(const std::string& name, const std::string& summary,
                         const std::string& examples)
    : root_(std::make_shared<CLI::App>(summary, name)), app_(root_.get()) {
  app_->footer("Examples:\n" + examples);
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
  const auto set_each = [set,
                         name = names.substr(names.rfind(',') + 1)](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) set(value);
    } catch (const InputError& error) {
      throw InputError(name + ": " + error.what());
    }
    return true;
  };
  app_->add_option(names, set_each, help)->type_name(value_name)->take_all();
}

void CommandLine::option(const std::string& names, const std::string& value_name,
                         const std::string& help, std::string& value) {
  option(names, value_name, help, [&value](const std::string& text) {
    if (text.empty()) throw InputError("the value is empty");
    value = text;
  });
}

void CommandLine::arguments(const std::string& name, const std::string& help,
                            std::vector<std::string>& values) {
  app_->add_option(name, values, help)->type_name("");
}

bool CommandLine::parse(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
    return true;
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()) + "; see --help");
  }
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
