#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace fourfold::core {

/// A command's options, declared through CLI11. Values arrive as text, for the strict parsers of
/// base/parsing.hpp, and only this file pays for compiling the library.
class CommandLine {
 public:
  using Setter = std::function<void(const std::string&)>;

  CommandLine(const std::string& name, const std::string& summary, const std::string& examples);

  CommandLine subcommand(const std::string& name, const std::string& summary);

  /// The heading under which the help lists the options that are declared from now on.
  void group(const std::string& heading);

  void flag(const std::string& names, const std::string& help, const std::function<void()>& set);
  void flag(const std::string& names, const std::string& help, bool& value);
  /// Of several values the last counts, and a note says so. `set` sees each in turn, so it must
  /// overwrite, and may throw InputError.
  void option(const std::string& names, const std::string& value_name, const std::string& help,
              const Setter& set);
  void option(const std::string& names, const std::string& value_name, const std::string& help,
              std::string& value);
  /// An option of which every value counts: `add` is called for each, in order.
  void repeatable_option(const std::string& names, const std::string& value_name,
                         const std::string& help, const Setter& add);
  void repeatable_option(const std::string& names, const std::string& value_name,
                         const std::string& help, std::vector<std::string>& values);
  void arguments(const std::string& name, const std::string& help,
                 std::vector<std::string>& values);

  /// Where `parse` says that a value was dropped.
  void send_notes_to(const Setter& note) { note_ = note; }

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
  struct Root;

  CommandLine(std::shared_ptr<Root> root, CLI::App* app) : root_(std::move(root)), app_(app) {}

  /// What `TOOL --describe FORM` prints for the build to install: the `man` page, or completions
  /// for `bash`, `zsh` or `fish`. Nothing for another form, or if a file has that name, since a
  /// tool may have a `--describe` of its own for files.
  [[nodiscard]] std::optional<std::string> describe(const std::string& examples,
                                                    const std::string& program,
                                                    const std::string& form) const;

  std::shared_ptr<Root> root_;
  CLI::App* app_;
  Setter note_ = [](const std::string&) {};
};

}  // namespace fourfold::core
