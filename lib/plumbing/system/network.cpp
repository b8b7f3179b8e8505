#include "plumbing/system/network.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <memory>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {

File connect_to(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
  if (colon == 0 || parse_number<std::uint16_t>(port).value_or(0) == 0)
    throw InputError(quote(address) + " is not an address such as localhost:4000");
  const bool in_brackets = address.starts_with('[') && address[colon - 1] == ']';
  const std::string host = in_brackets ? address.substr(1, colon - 2) : address.substr(0, colon);

  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), port.c_str(), &wanted, &found); error != 0)
    throw FileError(fmt::format("{}: cannot connect: {}", printable(address), gai_strerror(error)));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);

  for (const addrinfo* choice = found;; choice = choice->ai_next) {
    File connection(socket(choice->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0), printable(address));
    if (connection.descriptor() >= 0 &&
        connect(connection.descriptor(), choice->ai_addr, choice->ai_addrlen) == 0) {
      const int yes = 1;
      setsockopt(connection.descriptor(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
      return connection;
    }
    if (choice->ai_next == nullptr) connection.fail("connect");
  }
}

}  // namespace fourfold::core
