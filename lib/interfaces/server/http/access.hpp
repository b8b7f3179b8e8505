#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

constexpr Cause kBadOrigin{"bad origin"};
constexpr Cause kOtherOrigin{"other origin"};

/// Whether a host name or numeric address, without a port, can only mean this machine.
bool is_loopback(const std::string& host);

/// An origin as browsers send it, or `*`. Throws InputError for anything else.
std::string parse_origin(std::string_view text);

/// The headers that tell who is asking. A missing one is empty.
struct Caller {
  std::string host;
  std::string origin;
  /// The browser says that another site's page asks, as it does even for an image or a script.
  bool is_other_site = false;
};

/// Keeps the web pages that a user visits from using the server behind the user's back.
struct Access {
  /// The name that the server was given. On loopback it answers to no foreign one, since a site can
  /// point its own name at this machine, and then counts as the same origin.
  std::string host;
  bool is_local = true;
  std::vector<std::string> origins;
  Remedies remedies;

  /// Throws HttpError if the caller is refused.
  void check(const Caller& caller) const;
  [[nodiscard]] bool shares_with(const std::string& origin) const;
};

}  // namespace fourfold::core
