#include "server/http/listener.hpp"

#include <future>

#include "base/format.hpp"
#include "base/text.hpp"
#include "server/http/access.hpp"
#include "server/http/connection.hpp"
#include "streams/quoting.hpp"

namespace fourfold::core {
namespace {

using httplib::Request;
using httplib::Response;

constexpr std::size_t kLargestHead = 64 * kKiB;
constexpr double kSecondsToReceive = 10;
constexpr int kIdleSeconds = 5;
/// A connection has a thread even while idle, so those past this number get one request each.
constexpr int kKeptConnections = 128;
constexpr int kThreadsForOthers = 64;

constexpr const char* kPagePolicy =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The request that a thread is working on. The library hands its handlers nothing of ours.
struct Exchange {
  Connection& connection;
  HttpRequest request;
  /// Until then the connection cannot be used again: the rest would pass for another request.
  bool is_fully_read = false;
};
thread_local Exchange* current_exchange = nullptr;

HttpError http_error_of(const std::exception_ptr& thrown) try {
  std::rethrow_exception(thrown);
} catch (const HttpError& error) {
  return error;
} catch (const InputError& error) {
  return {kHttpBadRequest, error.what()};
} catch (const std::exception& error) {
  return {kHttpFailed, error.what()};
}

std::string error_json(const HttpError& error) {
  return fmt::format("{{\"error\":{}}}", json_string(error.what()));
}

void refuse_request(Response& response, const HttpError& error) {
  response.status = error.status;
  response.set_content(error_json(error), "application/json");
}

/// The cause of a status that the library has chosen itself.
HttpError library_refusal(int status) {
  if (status == kHttpAddressTooLong) return {kHttpAddressTooLong, "the address is too long"};
  if (status == kHttpFailed) return {kHttpUnavailable, "the server has too many connections"};
  return {kHttpBadRequest, "the request is not valid HTTP"};
}

HttpError body_too_large() {
  return {kHttpTooLarge, "the body is larger than " + describe_size(kLargestBody)};
}

/// Compression costs far more than a book's answer, no reply is worth a range, and a body is JSON
/// whatever curl calls it.
void prepare_request(Request& request) {
  for (const char* header : {"Accept-Encoding", "Content-Type"}) request.headers.erase(header);
  request.ranges.clear();
  const std::string length = request.get_header_value("Content-Length");
  current_exchange->is_fully_read =
      (length.empty() || length == "0") && !request.has_header("Transfer-Encoding");
}

void read_body(const Request& request, const httplib::ContentReader& reader) {
  Exchange& exchange = *current_exchange;
  if (exchange.is_fully_read) return;
  if (parse_number<double>(request.get_header_value("Content-Length")) > kLargestBody)
    throw body_too_large();
  // Chunks take more bytes than they hold, and a compressed body fewer.
  exchange.connection.allow(2 * kLargestBody, kSecondsToReceive);
  std::string& body = exchange.request.body;
  exchange.is_fully_read = reader([&](const char* bytes, std::size_t size) {
    return body.append(bytes, size).size() <= kLargestBody;
  });
  if (body.size() > kLargestBody) throw body_too_large();
  if (!exchange.is_fully_read) throw HttpError(kHttpBadRequest, "the body did not arrive whole");
}

/// The status has gone out by then, so a failure becomes the last line.
bool send_lines(const HttpReply& reply, httplib::DataSink& sink) {
  const SendLine send_line = [&](const std::string& text) {
    const std::string line = text + '\n';
    if (!sink.write(line.data(), line.size()) || !current_exchange->connection.flush())
      throw HttpError(kHttpUnavailable, "the client does not read");
  };
  try {
    reply.stream(send_line);
  } catch (...) {
    const std::string line = error_json(http_error_of(std::current_exception())) + '\n';
    sink.write(line.data(), line.size());
  }
  sink.done();
  return true;
}

void run_route(const Route& route, const Request& request, Response& response) {
  current_exchange->request.query = request.params;
  HttpReply reply = route.answer(current_exchange->request);
  if (route.is_page) response.set_header("Content-Security-Policy", kPagePolicy);
  if (!reply.stream) return response.set_content(reply.body, reply.type);
  response.set_chunked_content_provider(
      reply.type, [reply](std::size_t /*offset*/, auto& sink) { return send_lines(reply, sink); });
}

class Listener final : public httplib::Server {
 public:
  Listener(const Routes& routes, const ListenOptions& options)
      : routes_(routes), options_(options), access_{options.host, true, options.origins} {
    new_task_queue = [&options] {
      return new httplib::ThreadPool(kKeptConnections + kThreadsForOthers + options.long_requests);
    };
    set_tcp_nodelay(true);
    set_keep_alive_timeout(kIdleSeconds);
    set_keep_alive_max_count(std::numeric_limits<int>::max());
    // The library's default would let a second server share the port, and take half the requests.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_default_headers(
        {{"X-Content-Type-Options", "nosniff"}, {"Cache-Control", "no-cache"}, {"Vary", "Origin"}});
    add_handlers();
  }

  void run() {
    const std::string url = open_port();
    options_.on_ready(url, access_.is_local);
    auto listening = std::async(std::launch::async, [this] { listen_after_bind(); });
    const auto has_ended = [&] {
      return listening.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
    };
    try {
      while (!has_ended()) options_.heartbeat();
    } catch (...) {
      is_stopping_ = true;
      while (!is_running() && !has_ended()) continue;
      stop();
      throw;
    }
    listening.get();
    throw FileError("the server can accept no more connections");
  }

 private:
  std::string open_port() {
    const std::string& host = options_.host;
    const std::string name = host.find(':') == std::string::npos ? host : '[' + host + ']';
    errno = 0;
    int port = options_.port;
    if (port == 0 ? (port = bind_to_any_port(host)) < 0 : !bind_to_port(host, port)) {
      throw FileError(fmt::format("cannot listen on {}:{}: {}", printable(name), options_.port,
                                  errno != 0 ? std::strerror(errno) : "there is no such host"),
                      kCannotListen);
    }
    // The library's backlog of 5 would make a burst of clients wait for a second.
    ::listen(svr_sock_, SOMAXCONN);
    access_.is_local = is_loopback(bound_address());
    return fmt::format("http://{}:{}/", name, port);
  }

  [[nodiscard]] std::string bound_address() const {
    sockaddr_storage storage{};
    auto* address = reinterpret_cast<sockaddr*>(&storage);
    socklen_t size = sizeof storage;
    std::array<char, NI_MAXHOST> text{};
    getsockname(svr_sock_, address, &size);
    getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    return text.data();
  }

  void add_handlers() {
    set_pre_routing_handler([this](const Request& request, Response& response) {
      return dispatch(request, response) ? HandlerResponse::Handled : HandlerResponse::Unhandled;
    });
    for (const auto& [path, route] : routes_) {
      if (route.method != "POST") continue;
      Post(path, [&posted = route](const Request& request, Response& response,
                                   const httplib::ContentReader& reader) {
        read_body(request, reader);
        run_route(posted, request, response);
      });
    }
    set_exception_handler([](const Request&, Response& response, const std::exception_ptr& thrown) {
      refuse_request(response, http_error_of(thrown));
    });
    set_error_handler(HandlerWithResponse([](const Request&, Response& response) {
      if (response.body.empty()) refuse_request(response, library_refusal(response.status));
      return HandlerResponse::Handled;
    }));
    set_post_routing_handler([](const Request&, Response& response) {
      if (response.status == kHttpUnavailable) response.set_header("Retry-After", "1");
      if (!current_exchange->is_fully_read && response.headers.erase("Keep-Alive") > 0)
        response.set_header("Connection", "close");
    });
  }

  /// False for a POST that may go ahead, whose body the library hands only to a handler of its own.
  bool dispatch(const Request& request, Response& response) const {
    const auto found = routes_.find(request.path);
    const std::string origin = request.get_header_value("Origin");
    const bool is_harmless = request.get_header_value("Sec-Fetch-Dest") == "document" ||
                             (found != routes_.end() && found->second.is_page);
    access_.check({request.get_header_value("Host"), origin,
                   !is_harmless && request.get_header_value("Sec-Fetch-Site").ends_with("-site")});
    if (access_.shares_with(origin)) response.set_header("Access-Control-Allow-Origin", origin);

    if (found == routes_.end())
      throw HttpError(kHttpNotFound, "there is no route " + quote(request.path));
    const Route& route = found->second;
    if (request.method == "OPTIONS") {
      response.status = kHttpNoContent;
      response.set_header("Access-Control-Allow-Methods", route.method);
      response.set_header("Access-Control-Allow-Headers", "*");
      return true;
    }
    if ((request.method == "HEAD" ? "GET" : request.method) != route.method) {
      response.set_header("Allow", route.method);
      throw HttpError(kHttpWrongMethod, request.path + " takes only " + route.method);
    }
    if (route.method == "POST") return false;
    run_route(route, request, response);
    return true;
  }

  bool process_and_close_socket(socket_t socket) override {
    Connection connection(socket, is_stopping_);
    const bool is_kept = ++connections_ <= kKeptConnections;
    while (connection.await_request(is_kept ? kIdleSeconds : 1) && exchange_on(connection, is_kept))
      continue;
    --connections_;
    return true;
  }

  /// Answers one request. True if another may follow.
  bool exchange_on(Connection& connection, bool is_kept) {
    Exchange exchange{connection};
    exchange.request.require_client = [&] {
      if (is_stopping_) throw HttpError(kHttpUnavailable, "the server is stopping");
      if (connection.has_left()) throw HttpError(kHttpUnavailable, "the client has left");
    };
    current_exchange = &exchange;
    connection.allow(kLargestHead, kSecondsToReceive);
    bool is_last = !is_kept;
    const bool is_answered = process_request(connection, !is_kept, is_last, prepare_request);
    current_exchange = nullptr;
    const bool is_sent = connection.flush();
    if (!exchange.is_fully_read) connection.drain();
    return is_answered && is_sent && exchange.is_fully_read && !is_last;
  }

  const Routes& routes_;
  const ListenOptions& options_;
  Access access_;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<int> connections_ = 0;
};

}  // namespace

void serve_routes(const Routes& routes, const ListenOptions& options) {
  Listener(routes, options).run();
}

}  // namespace fourfold::core
