#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace fourfold {

/// A command's options, declared through CLI11. Values arrive as text, for the strict parsers of
/// cli/values.hpp, and only this file pays for compiling the library.
class CommandLine {
 public:
  using Setter = std::function<void(const std::string&)>;

  CommandLine(const std::string& name, const std::string& summary, const std::string& examples);

  CommandLine subcommand(const std::string& name, const std::string& summary);

  void flag(const std::string& names, const std::string& help, const std::function<void()>& set);
  void flag(const std::string& names, const std::string& help, bool& value);
  /// `set` is called for each use, and may throw InputError.
  void option(const std::string& names, const std::string& value_name, const std::string& help,
              const Setter& set);
  void option(const std::string& names, const std::string& value_name, const std::string& help,
              std::string& value);
  void arguments(const std::string& name, const std::string& help,
                 std::vector<std::string>& values);

  /// False if help or the version was asked for, and printed. Throws InputError for wrong usage.
  bool parse(int argc, char** argv);

  // After parsing.

  [[nodiscard]] bool was_chosen() const;
  [[nodiscard]] bool has(const std::string& option) const;
  /// Throws InputError if `option` was given together with any of `others`.
  void forbid_together(const std::string& option, const std::vector<std::string>& others) const;
  /// Throws InputError if `option` was given and none of `others`.
  void require_with(const std::string& option, const std::vector<std::string>& others) const;

 private:
  CommandLine(std::shared_ptr<CLI::App> root, CLI::App* app) : root_(std::move(root)), app_(app) {}

  std::shared_ptr<CLI::App> root_;
  CLI::App* app_;
};

}  // namespace fourfold
