#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// The named values of a request, as text. Whatever is wrong with one is an InputError that names
/// it.
class Parameters {
 public:
  explicit Parameters(const std::multimap<std::string, std::string>& query);

  void add(const std::string& name, const std::string& value);
  /// A misspelt limit must not pass for no limit.
  void allow_only(std::initializer_list<std::string_view> names) const;

  /// Empty if it is not given.
  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] bool flag(const std::string& name) const;

  template <class Parse>
  auto value(const std::string& name, const Parse& parse) const
      -> std::optional<decltype(parse(name))> {
    const auto found = values_.find(name);
    if (found == values_.end()) return std::nullopt;
    try {
      return parse(found->second);
    } catch (const InputError& error) {
      throw InputError(error.problem().after(name + ": "));
    }
  }

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace fourfold::core
