#pragma once

#include "interfaces/server/http/route.hpp"
#include "interfaces/server/scheduler.hpp"
#include "interfaces/server/solvers.hpp"

namespace fourfold::core {

struct ServiceOptions {
  SolversOptions solvers;
  int threads = 1;
  double seconds = 30;  ///< The most that one request may search.
};

/// What the routes share. It must outlive them.
struct Service {
  explicit Service(const ServiceOptions& options)
      : seconds(options.seconds),
        scheduler(options.threads),
        solvers(options.solvers, scheduler.places()) {}

  double seconds;
  Scheduler scheduler;
  Solvers solvers;
};

/// Pons's route and those under `/api`.
Routes solving_routes(Service& service);

/// The page and the OpenAPI file, which are built into the program.
Routes file_routes();

}  // namespace fourfold::core
