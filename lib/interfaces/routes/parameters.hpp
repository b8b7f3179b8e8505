#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "plumbing/base/parsing.hpp"

namespace fourfold::core {

/// Undoes the `%` and `+` of an address.
std::string url_decoded(std::string_view text);

/// The named values of a request. Whatever is wrong with one is an InputError that names it.
class Parameters {
 public:
  /// From the part of an address after the question mark.
  explicit Parameters(std::string_view query);

  void add(const std::string& name, const std::string& value);
  /// The names have spaces between them. A misspelt limit must not pass for no limit.
  void allow_only(std::string_view names) const;

  /// Empty if it is not given.
  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] bool flag(const std::string& name) const;

  /// What `parse` makes of its text and of any limits; nothing if it is not given.
  template <class Parse, class... Limits>
  auto value(const std::string& name, const Parse& parse, Limits... limits) const
      -> std::optional<decltype(parse(name, limits...))> {
    const auto found = values_.find(name);
    if (found == values_.end()) return std::nullopt;
    try {
      return parse(found->second, limits...);
    } catch (const InputError& error) {
      throw InputError(error.problem().after(name + ": "));
    }
  }

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace fourfold::core
