#include "plumbing/system/same_file.hpp"

#include <filesystem>

#include "plumbing/base/error.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {

void refuse_as_output(const std::string& output, const std::vector<std::string>& inputs) {
  if (output.empty()) return;
  const std::vector<std::string> written = output == "-" ? std::vector<std::string>{"/dev/stdout"}
                                                         : std::vector{output, output + ".partial"};
  for (const std::string& path : written) {
    std::error_code error;
    // A terminal or a socket may well be both.
    if (!std::filesystem::is_regular_file(path, error)) continue;
    for (const std::string& input : inputs) {
      if (std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, path, error))
        throw InputError(printable(output == "-" ? input : path) + " is both input and output");
    }
  }
}

}  // namespace fourfold::core
