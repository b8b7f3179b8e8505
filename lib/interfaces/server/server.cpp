#include "interfaces/server/server.hpp"

#include <malloc.h>

#include "books/book/book_set.hpp"
#include "files/formats/json.hpp"
#include "interfaces/server/scheduler.hpp"

namespace fourfold::core {
namespace {

/// The protocol of Pons's site. It ignores other parameters, which clients add to get past caches.
HttpReply pons_reply(const Call& call) {
  constexpr int kFullColumn = 100;
  const Answer found = call.exact_answer({.seconds = call.question().seconds, .wants_moves = true});
  const auto score = [](const auto& move) { return move ? move->bounds.lower : kFullColumn; };
  return {to_json(object_of(
      {cell("pos", call.parameters.text("pos")), cell("score", list_of(found.moves, score))}))};
}

std::string type_of_file(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "application/json";
}

/// The page and the OpenAPI file, which are built into the program.
void add_files(Routes& routes) {
  const auto add_file = [&](const std::string& name, std::string_view text) {
    const auto answer = [name, text](const HttpRequest& /*request*/) {
      return HttpReply{std::string(text), type_of_file(name)};
    };
    routes[name == "index.html" ? "/" : '/' + name] = {"GET", answer, true};
  };
#include "built_in_files.inc"
}

}  // namespace

void run_server(const ServerOptions& options, ListenOptions listening) {
#ifdef M_MMAP_THRESHOLD
  // Otherwise glibc raises it, and then each thread keeps the memory of its largest request.
  mallopt(M_MMAP_THRESHOLD, 128 * kKiB);
#endif
  const UnboundThread unbound;
  const auto book_of = [&](Board board, std::size_t cache_bytes) -> std::unique_ptr<Oracle> {
    if (board == options.board && !options.books.empty())
      return std::make_unique<BookSet>(options.books, board, cache_bytes, true);
    const auto paths = shipped_books(board);
    if (paths.empty() || !options.uses_shipped_books) return nullptr;
    return std::make_unique<BookSet>(paths, board, cache_bytes);
  };
  Scheduler scheduler(options.threads);
  Service service{
      Solvers(options.board, options.memory, scheduler.places(), book_of),
      options.seconds,
      std::bind_front(&Scheduler::run, &scheduler),
      {cell("seconds", options.seconds), cell("body_bytes", kLargestBody),
       cell("positions", kLongestList), cell("searches", scheduler.most_long_searches())}};
  Routes routes = game_routes(service);
  routes.insert({{"/solve", route_to(service, pons_reply)},
                 {"/api/solve", route_to(service, list_reply, "POST")}});
  add_files(routes);
  listening.long_requests = scheduler.places();
  serve_routes(routes, listening);
}

}  // namespace fourfold::core
