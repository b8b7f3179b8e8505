#pragma once

#include <CLI/CLI.hpp>
#include <optional>

namespace fourfold::core {

/// What `TOOL --describe FORM` prints for the build to install: the `man` page, or completions for
/// `bash`, `zsh` or `fish`. Nothing for another form, or if a file has that name, since a tool may
/// have a `--describe` of its own for files.
std::optional<std::string> describe_tool(const CLI::App& app, const std::string& examples,
                                         const std::string& program, const std::string& form);

}  // namespace fourfold::core
