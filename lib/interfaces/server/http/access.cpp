#include "interfaces/server/http/access.hpp"

#include <arpa/inet.h>

#include <algorithm>

#include "interfaces/routes/route.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// `::1` of `[::1]:8044`, and `localhost` of `localhost:8044`.
std::string without_port(std::string_view host) {
  if (host.starts_with('[')) return to_lower(host.substr(1, host.find(']') - 1));
  return to_lower(host.substr(0, host.find(':')));
}

}  // namespace

bool is_loopback(const std::string& host) {
  if (in_addr address{}; inet_pton(AF_INET, host.c_str(), &address) == 1)
    return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
  if (in6_addr address{}; inet_pton(AF_INET6, host.c_str(), &address) == 1) {
    return IN6_IS_ADDR_LOOPBACK(&address) ||
           (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[12] == IN_LOOPBACKNET);
  }
  return host == "localhost";
}

std::string parse_origin(std::string_view text) {
  std::string origin = to_lower(trim(text));
  if (origin == "*" || origin == "null") return origin;
  if (origin.ends_with('/')) origin.pop_back();
  const std::size_t mark = origin.find("://");
  if (mark == 0 || mark == std::string::npos || mark + 3 == origin.size() ||
      origin.find_first_of("/?#*, ", mark + 3) != std::string::npos) {
    throw InputError("the origin " + quote(text) + " is not of the form http://localhost:3000",
                     kBadOrigin);
  }
  // Browsers leave out the scheme's usual port.
  if (origin.ends_with(origin.starts_with("https:") ? ":443" : ":80"))
    origin.erase(origin.rfind(':'));
  return origin;
}

void Access::check(const Caller& caller) const {
  if (is_local && !caller.host.empty()) {
    const std::string name = without_port(caller.host);
    if (!is_loopback(name) && name != to_lower(host))
      throw HttpError(kHttpForbidden, "this server does not answer to the name " + quote(name));
  }
  if (caller.origin.empty()) {
    if (caller.is_other_site) throw HttpError(kHttpForbidden, "other sites are not allowed");
    return;
  }
  const bool is_own =
      caller.origin == "http://" + caller.host || caller.origin == "https://" + caller.host;
  if (is_own || shares_with(caller.origin)) return;
  const Problem problem{"the origin " + quote(caller.origin) + " is not allowed", kOtherOrigin};
  throw HttpError(kHttpForbidden, remedies.explain(problem));
}

bool Access::shares_with(const std::string& origin) const {
  return !origin.empty() && std::any_of(origins.begin(), origins.end(), [&](const auto& allowed) {
    return allowed == "*" || allowed == origin;
  });
}

}  // namespace fourfold::core
