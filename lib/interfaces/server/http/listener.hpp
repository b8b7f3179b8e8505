#pragma once

#include <string>

#include "interfaces/routes/route.hpp"
#include "interfaces/server/http/access.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {

constexpr Cause kCannotListen{"cannot listen"};

constexpr std::size_t kLargestBody = kMiB;

inline HttpError body_too_large() {
  return {kHttpTooLarge, "the body is larger than " + describe_size(kLargestBody)};
}
inline HttpError address_too_long() { return {kHttpAddressTooLong, "the address is too long"}; }

struct ListenOptions {
  Access access;
  int port = 0;  ///< 0 for a free one.
  /// How many requests the routes may keep waiting for long, each on a thread.
  int long_requests = 0;

  /// Told the address as soon as clients can connect, and whether only this machine's can.
  std::function<void(const std::string& url, bool is_local)> on_ready;
  /// Ends the service by throwing. Requests under way are cut short first.
  Heartbeat heartbeat;
};

/// Answers requests until the heartbeat throws. Throws FileError if it cannot listen.
void serve_routes(const Routes& routes, const ListenOptions& options);

}  // namespace fourfold::core
