// Requests to a worker that runs the library. They have the routes and replies of `solve --serve`.

/**
 * @typedef {object} Platform What browsers and Node do differently.
 * @property {(receive: (message: any) => void, fail: (error: Error) => void) => any} startWorker
 * @property {() => {ticket: unknown, revoke: () => void}} issueTicket A busy worker gets no messages, so
 *   it looks now and then whether its request's ticket is still valid.
 *
 * @typedef {{signal?: AbortSignal, onProgress?: (reply: any) => void}} Following
 * @typedef {(route: string, parameters: Record<string, string>, following: Following) => Promise<any>} Request
 */

/**
 * The worker starts with the first request, and starts anew after a failure.
 * @param {Platform} platform
 * @param {Record<string, string>} settings
 */
export function openChannel(platform, settings) {
  /** @type {any} */
  let worker = null;
  let requests = 0;
  /** @type {Map<number, Following & {resolve: (reply: unknown) => void, reject: (error: unknown) => void}>} */
  const open = new Map();

  /** @param {Error} error */
  function close(error) {
    worker?.terminate();
    worker = null;
    for (const { reject } of open.values()) reject(error);
  }

  /** @param {{id: number, reply: any, crash?: string}} message */
  function receive({ id, reply, crash }) {
    if (crash) close(new Error(crash));
    else if (reply.error) open.get(id)?.reject(new Error(reply.error));
    else if (reply.done === false) open.get(id)?.onProgress?.(reply);
    else open.get(id)?.resolve(reply);
  }

  /** @type {Request} */
  function request(route, parameters, { signal, onProgress }) {
    const id = requests++;
    const pass = signal && platform.issueTicket();
    const abort = () => open.get(id)?.reject(signal?.reason);
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      open.set(id, { resolve, reject, onProgress });
      if (!worker) worker = platform.startWorker(receive, close);
      worker.ref?.();
      const [query, setup] = [parameters, settings].map((values) => `${new URLSearchParams(values)}`);
      worker.postMessage({ id, route, query, setup, ticket: pass?.ticket });
    }).finally(() => {
      pass?.revoke();
      signal?.removeEventListener("abort", abort);
      open.delete(id);
      // An idle worker must not keep Node from ending.
      if (open.size === 0) worker?.unref?.();
    });
  }

  return { request, close };
}
