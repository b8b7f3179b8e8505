#include "interfaces/server/parameters.hpp"

#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"

namespace fourfold::core {

Parameters::Parameters(const std::multimap<std::string, std::string>& query) {
  for (const auto& [name, value] : query) add(name, value);
}

void Parameters::add(const std::string& name, const std::string& value) {
  if (!values_.emplace(name, value).second) throw InputError(quote(name) + " is given twice");
}

void Parameters::allow_only(std::initializer_list<std::string_view> names) const {
  for (const auto& [name, value] : values_) {
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    throw InputError(fmt::format("the parameter {} is not one of: {}", quote(name),
                                 fmt::join(names.begin(), names.end(), ", ")));
  }
}

std::string Parameters::text(const std::string& name) const {
  return value(name, [](const std::string& given) { return given; }).value_or("");
}

bool Parameters::flag(const std::string& name) const {
  const auto parse = [](const std::string& given) {
    return parse_choice<bool>(
        to_lower(given), {{"true", true}, {"false", false}, {"1", true}, {"0", false}, {"", true}});
  };
  return value(name, parse).value_or(false);
}

}  // namespace fourfold::core
