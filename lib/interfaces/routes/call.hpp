#pragma once

#include "files/records/read_options.hpp"
#include "files/records/record.hpp"
#include "interfaces/routes/parameters.hpp"
#include "interfaces/routes/route.hpp"
#include "interfaces/routes/solvers.hpp"
#include "solving/answer.hpp"

namespace fourfold::core {

/// What the routes share. It must outlive them.
struct Service {
  using Work = std::function<void(const ThreadContext&)>;

  Solvers solvers;
  double seconds;  ///< The most that one request may search.
  /// Does a search on the solver, and now and then checks that its client still wants it.
  std::function<void(const std::shared_ptr<Solver>&, const Heartbeat& check, const Work&)> run;
  std::vector<Cell> limits;  ///< For `/api/info`.
};

/// The game that the parameters `board` and `connect` name. One that is missing is as in `usual`.
Board board_in(const Parameters& parameters, Board usual);

/// The position that a request is about.
struct GivenPosition {
  Position position;
  std::optional<Moves> moves;  ///< Unless it was given as a board.
  bool second_began = false;   ///< The second of its two symbols or colours is the first player.
  std::string note;            ///< How it was read, unless that is plain.
};

/// One request to a route, and the meaning of the parameters that several routes take.
struct Call {
  Service& service;
  const HttpRequest& request;
  Parameters parameters{request.query};

  [[nodiscard]] Board board() const { return board_in(parameters, service.solvers.home().board); }
  [[nodiscard]] ReadOptions reading() const;
  [[nodiscard]] GivenPosition given() const;
  /// With the request's limits, but within the service's.
  [[nodiscard]] Question question() const;

  void search(const std::function<void(Solver&, const ThreadContext&)>& work) const;
  /// For a reply that cannot say bounds. Throws HttpError if a limit cuts it short.
  [[nodiscard]] Answer exact_answer(const Question& asked) const;
};

Route route_to(Service& service, HttpReply (*answer)(const Call&), const char* method = "GET");

/// The routes about one position or game, which the server and the WebAssembly module both have.
Routes game_routes(Service& service);

}  // namespace fourfold::core
