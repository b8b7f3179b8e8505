#include <boost/beast/http/write.hpp>
#include <sstream>

#include "interfaces/routes/parameters.hpp"
#include "interfaces/server/http/connection.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

using Response = http::response<http::string_body>;

constexpr std::size_t kLongestAddress = 8192;
constexpr const char* kPagePolicy =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Also sets the status and the headers that depend on the caller and the route.
HttpReply reply_to(const Site& site, Exchange& exchange, HttpRequest& request, Response& response) {
  const auto header = [&](const char* name) { return std::string(exchange.request[name]); };
  const std::string target(exchange.request.target());
  const std::size_t mark = target.find('?');
  const std::string path = url_decoded(target.substr(0, mark));
  const auto found = site.routes.find(path);
  const std::string origin = header("Origin");
  const bool is_harmless = header("Sec-Fetch-Dest") == "document" ||
                           (found != site.routes.end() && found->second.is_page);
  site.access.check(
      {header("Host"), origin, !is_harmless && header("Sec-Fetch-Site").ends_with("-site")});
  if (site.access.shares_with(origin)) response.set("Access-Control-Allow-Origin", origin);

  if (target.size() > kLongestAddress) throw address_too_long();
  if (exchange.fault) throw HttpError(*exchange.fault);
  if (found == site.routes.end())
    throw HttpError(kHttpNotFound, "there is no route " + quote(path));
  const Route& route = found->second;
  const std::string method(exchange.request.method_string());
  if (method == "OPTIONS") {
    response.result(kHttpNoContent);
    response.set("Access-Control-Allow-Methods", route.method);
    response.set("Access-Control-Allow-Headers", "*");
    return {};
  }
  if ((method == "HEAD" ? "GET" : method) != route.method) {
    response.set("Allow", route.method);
    throw HttpError(kHttpWrongMethod, path + " takes only " + route.method);
  }

  if (mark != std::string::npos) request.query = target.substr(mark + 1);
  if (route.is_page) response.set("Content-Security-Policy", kPagePolicy);
  return route.answer(request);
}

/// The status has gone out by then, so a failure becomes the last line.
void send_lines(const HttpReply& reply, const Exchange& exchange, bool in_chunks) {
  const auto send_line = [&](const std::string& line) {
    return exchange.send(in_chunks ? fmt::format("{:x}\r\n{}\n\r\n", line.size() + 1, line)
                                   : line + '\n');
  };
  try {
    reply.stream([&](const std::string& line) {
      if (!send_line(line)) throw HttpError(kHttpUnavailable, "the client does not read");
    });
  } catch (...) {
    send_line(current_error().json());
  }
  if (in_chunks) exchange.send("0\r\n\r\n");
}

}  // namespace

bool respond(const Site& site, Exchange exchange) {
  Response response(http::status::ok, exchange.request.version());
  response.set("X-Content-Type-Options", "nosniff");
  response.set("Cache-Control", "no-cache");
  response.set("Vary", "Origin");
  HttpRequest request{.body = std::move(exchange.request.body()),
                      .require_client = exchange.require_client};
  HttpReply reply;
  try {
    reply = reply_to(site, exchange, request, response);
  } catch (...) {
    const HttpError error = current_error();
    response.result(error.status);
    if (error.status == kHttpUnavailable) response.set("Retry-After", "1");
    reply = {error.json()};
  }

  if (reply.stream) {
    response.chunked(response.version() >= 11);
  } else if (response.result() != http::status::no_content) {
    response.content_length(reply.body.size());
  }
  if (reply.stream || !reply.body.empty()) response.set("Content-Type", reply.type);
  // After a fault, the rest of the request would pass for another one.
  const bool is_kept =
      !exchange.fault && exchange.request.keep_alive() && (!reply.stream || response.chunked());
  response.keep_alive(is_kept);

  const bool wants_body = exchange.request.method() != http::verb::head;
  std::ostringstream bytes;
  bytes << response.base() << (wants_body ? std::string_view(reply.body) : "");
  exchange.send(std::move(bytes).str());
  if (reply.stream && wants_body) send_lines(reply, exchange, response.chunked());
  return is_kept;
}

}  // namespace fourfold::core
