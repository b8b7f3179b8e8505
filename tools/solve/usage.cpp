#include <array>

#include "options.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr std::string_view kNpz = "--format npz";
constexpr std::array<std::string_view, 8> kModes{
    "--serve", "--compat", "--describe", "--dry-run", "--review", "--show", "--play --level", kNpz};

/// Which flags go with which mode. Those that are not listed go with all, and all go with none.
constexpr std::array<std::pair<std::string_view, std::string_view>, 17> kTable{{
    // clang-format off
    //                                    serve compat describe dry-run review show play npz
    {"FILE READING",                     "  -     -       +        +      +     +    +    +"},
    {"--position",                       "  -     -       +        +      -     +    +    +"},
    {"--weak --driver --first-guess",    "  -     +       +        +      +     +    +    +"},
    {"--shard --stats",                  "  -     +       +        +      +     +    +    +"},
    {"--analyze",                        "  -     +       +        -      -     +    +    +"},
    {"--time-limit",                     "  +     -       +        -      +     +    +    -"},
    {"--node-limit",                     "  -     -       +        -      +     +    +    -"},
    {"--max-depth",                      "  -     -       +        -      +     +    -    -"},
    {"--checkpoint",                     "  -     -       -        -      +     +    +    +"},
    {"--fields",                         "  -     +       +        -      +     -    +    -"},
    {"--format",                         "  -     -       +        -      +     +    +    +"},
    {"--output",                         "  -     +       -        -      +     +    +    +"},
    {"--resume",                         "  -     -       -        -      -     -    +    -"},
    // The modes, each with those before it.
    {"--compat --describe --dry-run",    "  -     -       -        -      +     +    +    +"},
    {"--review",                         "  -     -       -        -      +     -    -    -"},
    {"--show",                           "  -     -       +        -      -     +    -    -"},
    {"--play --level",                   "  -     -       +        -      -     -    +    -"},
    // clang-format on
}};

void check_modes(const CommandLine& command_line, const SolveOptions& options) {
  const auto given_of = [&](std::string_view names) {
    std::vector<std::string> given;
    if (names == kNpz)
      return options.format == OutputFormat::kNpz ? std::vector{std::string(kNpz)} : given;
    for (const std::string_view name : split(names, " ")) {
      for (const std::string& flag :
           name == "READING" ? options.input.reading_flags() : std::vector{std::string(name)}) {
        if (command_line.has(flag)) given.push_back(flag);
      }
    }
    return given;
  };
  for (std::size_t mode = 0; mode < kModes.size(); ++mode) {
    for (const std::string& asked : given_of(kModes[mode])) {
      for (const auto& [flags, marks] : kTable) {
        if (split(marks, " ")[mode] == "+") continue;
        for (const std::string& flag : given_of(flags)) {
          if (flag != asked) throw InputError(fmt::format("{} cannot go with {}", asked, flag));
        }
      }
    }
  }
}

}  // namespace

void check_usage(const CommandLine& command_line, const SolveOptions& options) {
  check_modes(command_line, options);
  command_line.forbid_together("--book", {"--no-book"});
  command_line.forbid_together("--checkpoint", {"--max-depth"});
  command_line.require_with("--resume", {"--output"});
  command_line.require_with("--seed", {"--play", "--level"});
  for (const char* flag : {"--port", "--host", "--allow-origin"})
    command_line.require_with(flag, {"--serve"});
  if (options.format == OutputFormat::kText) command_line.forbid_together("--review", {"--fields"});
  if (options.format != OutputFormat::kNpz &&
      (options.adds_mirrors || command_line.has("--output-layout")))
    throw InputError("--mirror and --output-layout are for --format npz");
  if (options.format == OutputFormat::kNpz && (options.output.empty() || options.output == "-"))
    throw InputError("--format npz needs a file: name one with -o");
  if (options.show && options.format != OutputFormat::kText)
    throw InputError("--show draws text, and cannot go with that --format");
  if (options.resume && options.output == "-")
    throw InputError("--resume needs its output in a file");
  if (options.question.query.first_guess && options.question.query.driver != Driver::kMtdf)
    throw InputError("--first-guess is for --driver mtdf");
}

}  // namespace fourfold::core
