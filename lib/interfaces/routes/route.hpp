#pragma once

// What the routes see of HTTP, or of the worker that stands in for it.

#include <functional>
#include <map>
#include <stdexcept>
#include <string>

#include "plumbing/base/progress.hpp"

namespace fourfold::core {

enum HttpStatus : int {
  kHttpNoContent = 204,
  kHttpBadRequest = 400,
  kHttpForbidden = 403,
  kHttpNotFound = 404,
  kHttpWrongMethod = 405,
  kHttpTooLarge = 413,
  kHttpAddressTooLong = 414,
  kHttpFailed = 500,
  kHttpUnavailable = 503,
};

/// Ends a request with a status and a cause. An InputError does so too, as a bad request.
struct HttpError : std::runtime_error {
  HttpError(HttpStatus code, const std::string& cause) : std::runtime_error(cause), status(code) {}
  [[nodiscard]] std::string json() const;
  HttpStatus status;
};

/// For the exception that is being handled.
HttpError current_error();

/// It lasts until the reply has been sent.
struct HttpRequest {
  std::string query;  ///< The part of the address after the question mark.
  std::string body;
  /// Throws once the client has left or the server is stopping.
  Heartbeat require_client;
};

using SendLine = std::function<void(const std::string&)>;

struct HttpReply {
  std::string body;
  std::string type = "application/json";
  /// If set, it makes the body instead, and each line is sent at once.
  std::function<void(const SendLine&)> stream;
};

struct Route {
  std::string method;
  std::function<HttpReply(const HttpRequest&)> answer;
  bool is_page = false;  ///< It costs no search, so other sites may link to it or embed it.
};

/// By path.
using Routes = std::map<std::string, Route>;

}  // namespace fourfold::core
