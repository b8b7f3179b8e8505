#include "interfaces/routes/parameters.hpp"

#include "plumbing/base/format.hpp"

namespace fourfold::core {

std::string url_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char* digits = text.data() + at + 1;
    unsigned char byte = text[at] == '+' ? ' ' : text[at];
    const bool is_escape = byte == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += text[at] == '%' && !is_escape ? '%' : static_cast<char>(byte);
    if (is_escape) at += 2;
  }
  return plain;
}

Parameters::Parameters(std::string_view query) {
  for (const std::string_view pair : split(query, "&")) {
    const std::string_view name = pair.substr(0, pair.find('='));
    add(url_decoded(name), url_decoded(pair.substr(std::min(name.size() + 1, pair.size()))));
  }
}

void Parameters::add(const std::string& name, const std::string& value) {
  if (!values_.emplace(name, value).second) throw InputError(quote(name) + " is given twice");
}

void Parameters::allow_only(std::string_view names) const {
  const auto allowed = split(names, " ");
  for (const auto& [name, value] : values_) {
    if (std::find(allowed.begin(), allowed.end(), name) != allowed.end()) continue;
    throw InputError(
        fmt::format("the parameter {} is not one of: {}", quote(name), fmt::join(allowed, ", ")));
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
