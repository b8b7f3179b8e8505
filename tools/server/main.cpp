// The program that `solve --serve` turns into, with the same arguments.

#include "interfaces/server/server.hpp"
#include "solve/options.hpp"

namespace fourfold::core {
namespace {

void serve(const SolveOptions& options, Console& console) {
  ServerOptions server{.board = options.input.reading.dialect.board,
                       .books = options.books,
                       .uses_shipped_books = !options.no_book,
                       .memory = options.machine.memory(),
                       .threads = options.machine.threads()};
  if (options.question.seconds != Question().seconds) server.seconds = options.question.seconds;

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
  run_server(server, std::move(listening));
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
