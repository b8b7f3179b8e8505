// The program that `solve --serve` turns into, with the same arguments.

#include <malloc.h>

#include "interfaces/server/http/listener.hpp"
#include "interfaces/server/service.hpp"
#include "solve/options.hpp"

namespace fourfold::core {
namespace {

ServiceOptions service_options(const SolveOptions& options) {
  ServiceOptions service{.solvers = {.board = options.input.reading.dialect.board,
                                     .books = options.books,
                                     .uses_shipped_books = !options.no_book,
                                     .memory = options.machine.memory()},
                         .threads = options.machine.threads()};
  std::erase(service.solvers.books, "");
  if (options.question.seconds != Question().seconds) service.seconds = options.question.seconds;
  return service;
}

void serve(const SolveOptions& options, Console& console) {
  ListenOptions listening{.access = {.host = options.serving.host},
                          .port = options.serving.port,
                          .heartbeat = Console::throw_if_interrupted};
  for (const std::string& origin : options.serving.origins)
    listening.access.origins.push_back(parse_origin(origin));
  listening.access.remedies.add({{kOtherOrigin, "; start the server with --allow-origin for it"}});
  listening.on_ready = [&](const std::string& url, bool is_local) {
    File output = File::standard_output();
    console.deliver(output, url + '\n');
    if (!is_local)
      console.print("solve: warning: there is no log-in, so anyone who can reach it can use it");
  };

#ifdef M_MMAP_THRESHOLD
  // Otherwise glibc raises it, and then each thread keeps the memory of its largest request.
  mallopt(M_MMAP_THRESHOLD, 128 * kKiB);
#endif
  const UnboundThread unbound;
  Service service(service_options(options));
  listening.long_requests = service.scheduler.places();
  Routes routes = solving_routes(service);
  routes.merge(file_routes());
  serve_routes(routes, listening);
}

}  // namespace
}  // namespace fourfold::core

int main(int argc, char** argv) {
  fourfold::core::Console console("solve");
  console.set_quiet();  // solve has given the notes on this command line already.
  console.add_remedies({{fourfold::core::kCannotListen, "; --host and --port set the address"},
                        {fourfold::core::kBadOrigin, "--allow-origin ", "the origin "}});
  return console.run([&] {
    if (const auto options = parse_options(argc, argv, console))
      fourfold::core::serve(*options, console);
  });
}
