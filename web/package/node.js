import { Worker } from "node:worker_threads";

import { solverFor } from "./solver.js";

export const Solver = solverFor({
  // A worker would refuse some of the main program's flags, such as --input-type.
  startWorker: (receive, fail) => (
    new Worker(new URL("./node_worker.js", import.meta.url), { execArgv: [] }).on("message", receive).on("error", fail)
  ),
  issueTicket() {
    const ticket = new Int32Array(new SharedArrayBuffer(4));
    return { ticket, revoke: () => Atomics.store(ticket, 0, 1) };
  },
});
