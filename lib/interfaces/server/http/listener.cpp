#include "interfaces/server/http/listener.hpp"

#include <sys/resource.h>

#include <boost/asio/executor_work_guard.hpp>

#include "interfaces/server/http/connection.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

using asio::ip::tcp;

constexpr rlim_t kMostConnections = 2048;
constexpr std::size_t kWorkersForOthers = 16;
constexpr std::chrono::milliseconds kTimePerHeartbeat{20};

/// Half of the process's files are kept for telling further clients that there is no room.
int room_for_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  return static_cast<int>(std::min(kMostConnections, files.rlim_cur / 2));
}

std::string address_of(const std::string& host, int port) {
  return fmt::format("{}:{}", host.find(':') == std::string::npos ? host : '[' + host + ']', port);
}

tcp::acceptor open_port(asio::io_context& network, const std::string& host, int port) {
  std::string cause = "there is no such host";
  boost::system::error_code unknown;
  for (const auto& found : tcp::resolver(network).resolve(host, std::to_string(port),
                                                          tcp::resolver::passive, unknown)) {
    try {
      return {network, found.endpoint()};
    } catch (const boost::system::system_error& error) {
      cause = error.code().message();
    }
  }
  throw FileError(fmt::format("cannot listen on {}: {}", printable(address_of(host, port)), cause),
                  kCannotListen);
}

/// Goes on until a try fails, as it does while the process has no file to spare.
void accept_clients(Site& site, tcp::acceptor& acceptor, bool& is_accepting) {
  is_accepting = true;
  acceptor.async_accept([&](boost::system::error_code error, tcp::socket socket) {
    is_accepting = false;
    if (error) return;
    std::make_shared<Connection>(site, std::move(socket))->await_request();
    accept_clients(site, acceptor, is_accepting);
  });
}

}  // namespace

void serve_routes(const Routes& routes, const ListenOptions& options) {
  Site site{.routes = routes,
            .access = options.access,
            .most_connections = room_for_connections(),
            .workers = asio::thread_pool(options.long_requests + kWorkersForOthers)};
  const auto never_idle = asio::make_work_guard(site.network);
  tcp::acceptor acceptor = open_port(site.network, options.access.host, options.port);
  const tcp::endpoint bound = acceptor.local_endpoint();
  site.access.is_local = is_loopback(bound.address().to_string());
  options.on_ready("http://" + address_of(options.access.host, bound.port()) + '/',
                   site.access.is_local);
  try {
    for (bool is_accepting = false;; options.heartbeat()) {
      if (!is_accepting) accept_clients(site, acceptor, is_accepting);
      site.network.run_for(kTimePerHeartbeat);
    }
  } catch (...) {
    site.is_stopping = true;
    throw;
  }
}

}  // namespace fourfold::core
