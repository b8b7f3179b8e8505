#include "plumbing/base/error.hpp"

namespace fourfold::core {

void Remedies::add(const std::vector<Remedy>& more) {
  remedies_.insert(remedies_.end(), more.begin(), more.end());
}

std::string Remedies::explain(const Problem& problem) const {
  std::string text = problem.text;
  for (const Remedy& remedy : remedies_) {
    if (remedy.cause != problem.cause) continue;
    // The empty phrase is found at the end.
    if (const std::size_t at = text.rfind(remedy.instead_of); at != std::string::npos)
      text.replace(at, remedy.instead_of.size(), remedy.words);
  }
  return text;
}

std::string Remedies::explain(const std::exception& error) const {
  const auto* caused = dynamic_cast<const CausedError*>(&error);
  return caused != nullptr ? explain(caused->problem()) : error.what();
}

}  // namespace fourfold::core
