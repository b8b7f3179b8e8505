#pragma once

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <memory>
#include <optional>

#include "interfaces/server/http/listener.hpp"

namespace fourfold::core {

namespace asio = boost::asio;
namespace http = boost::beast::http;

/// What the connections share. One thread runs `network`, and does all the waiting for clients, so
/// a slow one costs no thread. Only a whole request goes to a worker.
struct Site {
  const Routes& routes;
  Access access;
  int most_connections;

  std::atomic<bool> is_stopping = false;
  std::atomic<int> connections = 0;
  std::atomic<std::size_t> bytes_held = 0;  ///< Of requests and replies that are under way.
  asio::io_context network{1};
  asio::thread_pool workers;
};

/// A request, and the way back to its client.
struct Exchange {
  http::request<http::string_body> request;
  std::optional<HttpError> fault;  ///< Why the request was not read to its end.
  Heartbeat require_client;
  /// Never waits. False if the client is gone, or far behind with reading.
  std::function<bool(const std::string& bytes)> send;
};

/// Sends the answer of the request's route, or a refusal. True if another request may follow.
bool respond(const Site& site, Exchange exchange);

/// A client's socket, on which requests and replies take turns. Its pending work keeps it alive.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Site& site, asio::ip::tcp::socket socket);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void await_request();

 private:
  void set_deadline(std::chrono::seconds patience);
  /// Calls the step when the socket is ready, or the deadline has passed.
  void await(asio::socket_base::wait_type event, void (Connection::*step)());
  [[nodiscard]] bool is_overdue() const;
  /// Charges the site with this connection's memory. False if the site cannot spare that much.
  bool hold(std::size_t bytes);

  /// False at the end of the input.
  bool receive();
  /// True once the request is whole. Throws HttpError.
  bool parse();
  /// False once the connection is broken.
  bool flush();

  // The steps, in their order.
  void read_request();
  void answer(const std::optional<HttpError>& fault);
  void finish_reply();
  void drain();

  Site& site_;
  asio::ip::tcp::socket socket_;
  asio::steady_timer deadline_;
  std::optional<http::request_parser<http::string_body>> parser_;
  std::string unparsed_;
  std::string unsent_;
  std::size_t received_ = 0;  ///< Of this request.
  std::size_t held_ = 0;
  bool is_kept_ = true;
};

}  // namespace fourfold::core
