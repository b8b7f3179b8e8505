import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";

import { answering } from "./engine.js";

parentPort?.on("message", answering({
  post: (message) => parentPort?.postMessage(message),
  isRevoked: (ticket) => Atomics.load(ticket, 0) === 1,
  load: readFile,
}));
