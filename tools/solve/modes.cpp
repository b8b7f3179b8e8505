#include "modes.hpp"

#include <array>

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

}  // namespace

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
  for (const auto& [flags, marks] : kTable) {
    for (std::size_t mode = 0; mode < kModes.size(); ++mode) {
      for (const std::string& asked :
           split(marks, " ")[mode] == "-" ? given_of(kModes[mode]) : std::vector<std::string>()) {
        for (const std::string& flag : given_of(flags)) {
          if (flag != asked) throw InputError(fmt::format("{} cannot go with {}", asked, flag));
        }
      }
    }
  }
}

}  // namespace fourfold::core
