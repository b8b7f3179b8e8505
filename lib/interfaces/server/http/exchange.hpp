#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>
#include <optional>

#include "interfaces/server/http/listener.hpp"

namespace fourfold::core {

namespace http = boost::beast::http;

/// A request, and the way back to its client.
struct Exchange {
  http::request<http::string_body> request;
  std::optional<HttpError> fault;  ///< Why the request was not read to its end.
  Heartbeat require_client;
  /// Never waits. False if the client is gone, or far behind with reading.
  std::function<bool(const std::string& bytes)> send;
};

/// Sends the answer of the request's route, or a refusal. True if another request may follow.
bool respond(const Routes& routes, const Access& access, Exchange exchange);

}  // namespace fourfold::core
