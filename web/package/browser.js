import { solverFor } from "./solver.js";

/** @type {import("./channel.js").Platform} */
export const platform = {
  startWorker(receive, fail) {
    const worker = new Worker(new URL("./browser_worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = ({ message }) => fail(new Error(message ?? "the solver could not be loaded"));
    return worker;
  },
  // Shared memory needs special headers. A blob's address does not, and a worker can try it while it is busy.
  issueTicket() {
    const ticket = URL.createObjectURL(new Blob());
    return { ticket, revoke: () => URL.revokeObjectURL(ticket) };
  },
};

export const Solver = solverFor(platform);
