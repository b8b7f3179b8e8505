// What the WebAssembly module exports: the server's routes, for web/package/engine.js to call.

#include "books/book/cost_book.hpp"
#include "interfaces/routes/call.hpp"

// host.js defines these.
extern "C" {
void host_send(const char* line);
bool host_is_cancelled();
/// 0 if the board has no book, and -1 if the book has not arrived yet.
int host_book_size(const char* board);
void host_copy_book(const char* board, char* bytes);
}

namespace fourfold::core {
namespace {

constexpr int kUsualMemory = 256 * kMiB;
/// In a browser, asking the host takes about a millisecond.
constexpr double kSecondsPerCheck = 0.03;

/// The package has only books by cost, so the module needs no reader of the other formats.
std::unique_ptr<Oracle> book_from_host(Board board) {
  const int size = host_book_size(board.name().c_str());
  if (size < 0) throw HttpError(kHttpUnavailable, "the book is on its way");
  if (size == 0) return nullptr;
  std::string bytes(size, '\0');
  host_copy_book(board.name().c_str(), bytes.data());
  return std::make_unique<CostBook>(
      std::make_unique<FileContents>(board.name() + ".book", std::move(bytes)));
}

Service make_service(const Parameters& settings) {
  settings.allow_only("board connect memory no_book");
  const auto book_of = [no_book = settings.flag("no_book")](Board board, std::size_t /*cache*/) {
    return no_book ? nullptr : book_from_host(board);
  };
  const int memory =
      settings.value("memory", parse_int, 4 * kMiB, 2000 * kMiB).value_or(kUsualMemory);
  return {Solvers(board_in(settings, {}), memory, 1, book_of), Question().seconds,
          [](auto& /*solver*/, const Heartbeat& check, const Service::Work& work) {
            work({0, check});
          }};
}

}  // namespace

/// Sends each line of the reply to the host. The settings of the first call that succeeds remain.
extern "C" void fourfold_answer(const char* settings, const char* route, const char* query) try {
  static Service service = make_service(Parameters(settings));
  static const Routes routes = game_routes(service);
  Stopwatch watch;
  const auto require_client = [&] {
    if (watch.lap(kSecondsPerCheck) && host_is_cancelled())
      throw HttpError(kHttpUnavailable, "the search was cancelled");
  };
  const HttpRequest request{.query = query, .require_client = require_client};
  const HttpReply reply = routes.at(std::string("/api/") + route).answer(request);
  const auto send_line = [](const std::string& line) { host_send(line.c_str()); };
  reply.stream ? reply.stream(send_line) : send_line(reply.body);
} catch (...) {
  host_send(current_error().json().c_str());
}

}  // namespace fourfold::core
