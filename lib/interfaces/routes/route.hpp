#pragma once

// What the routes see of HTTP, or of the worker that stands in for it.

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>

#include "plumbing/base/parsing.hpp"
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

/// Undoes the `%` and `+` of an address.
std::string url_decoded(std::string_view text);

/// The named values of a request. Whatever is wrong with one is an InputError that names it.
class Parameters {
 public:
  /// From the part of an address after the question mark.
  explicit Parameters(std::string_view query);

  void add(const std::string& name, const std::string& value);
  /// The names have spaces between them. A misspelt limit must not pass for no limit.
  void allow_only(std::string_view names) const;

  /// Empty if it is not given.
  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] bool flag(const std::string& name) const;

  /// What `parse` makes of its text and of any limits; nothing if it is not given.
  template <class Parse, class... Limits>
  auto value(const std::string& name, const Parse& parse, Limits... limits) const
      -> std::optional<decltype(parse(name, limits...))> {
    const auto found = values_.find(name);
    if (found == values_.end()) return std::nullopt;
    try {
      return parse(found->second, limits...);
    } catch (const InputError& error) {
      throw InputError(error.problem().after(name + ": "));
    }
  }

 private:
  std::map<std::string, std::string> values_;
};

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
