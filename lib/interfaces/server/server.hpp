#pragma once

#include "interfaces/routes/call.hpp"
#include "interfaces/server/http/listener.hpp"

namespace fourfold::core {

constexpr std::size_t kLongestList = 1000;

struct ServerOptions {
  Board board;
  std::vector<std::string> books;  ///< For that board, instead of the shipped one.
  bool uses_shipped_books = true;
  std::size_t memory = 0;
  int threads = 1;
  double seconds = 30;  ///< The most that one request may search.
};

/// Serves the page and all the routes until the listener's heartbeat throws.
void run_server(const ServerOptions& options, ListenOptions listening);

/// The text of each position. The body is a JSON list, or an object with that list in `positions`,
/// whose other members join the parameters. Throws InputError or HttpError.
std::vector<std::string> positions_in_body(const std::string& body, Parameters& parameters);

/// `POST /api/solve`: a list of positions in, and the rows of `solve --format jsonl` out.
HttpReply list_reply(const Call& without_body);

}  // namespace fourfold::core
