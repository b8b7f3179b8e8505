// Requests to the server. A failure is an Error whose message can be shown as it is.

const LOST = "The server does not answer. Is solve --serve still running?";

/** @param {unknown} error */
function explain(error) {
  // A failed connection is the only TypeError of fetch.
  return error instanceof TypeError ? new Error(LOST) : error;
}

/**
 * Calls `receive` with each line of the reply as it arrives.
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} signal
 * @param {(reply: any) => void} receive
 */
export async function follow(route, parameters, signal, receive) {
  const fail = (/** @type {unknown} */ error) => Promise.reject(explain(error));
  const response = await fetch(`api/${route}?${new URLSearchParams(parameters)}`, { signal }).catch(fail);
  if (!response.body || !response.headers.get("Content-Type")?.includes("json")) throw new Error(LOST);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", isOver = false; !isOver;) {
    const { value, done } = await reader.read().catch(fail);
    isOver = done;
    const lines = (rest + (value ?? "\n")).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      // What was on its way when the question changed must not be shown.
      if (signal.aborted) throw new DOMException("cancelled", "AbortError");
      const reply = JSON.parse(line);
      if (reply.error) throw new Error(reply.error);
      receive(reply);
    }
  }
}

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function ask(route, parameters, signal) {
  let last;
  await follow(route, parameters, signal, (reply) => { last = reply; });
  if (signal.aborted) throw new DOMException("cancelled", "AbortError");
  return last;
}
