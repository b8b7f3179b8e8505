// The one request that the page is waiting for. Starting another cancels it.

import { byId, say } from "./dom.js";

const MILLISECONDS_UNSEEN = 250;

let running = new AbortController();

/** Stops the request, and with it the server's search. */
export function cancel() {
  running.abort();
  byId("waiting").hidden = true;
}

/**
 * @param {string} text
 * @param {number} done
 * @param {number} total 0 if it is not known.
 */
export function showProgress(text, done = 0, total = 0) {
  say("activity", text);
  if (total > 0) Object.assign(byId("progress"), { max: total, value: done });
  else byId("progress").removeAttribute("value");
}

/**
 * @param {string} text What is going on, for when it takes long.
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export async function start(text, work) {
  cancel();
  running = new AbortController();
  const { signal } = running;
  say("problem", "");
  byId("retry").hidden = true;
  showProgress(text);
  const timer = setTimeout(() => { if (!signal.aborted) byId("waiting").hidden = false; }, MILLISECONDS_UNSEEN);
  try {
    await work(signal);
  } catch (error) {
    if (signal.aborted) return;
    const { message } = /** @type {Error} */ (error);
    say("problem", message[0].toUpperCase() + message.slice(1));
    byId("retry").hidden = false;
  } finally {
    clearTimeout(timer);
    if (!signal.aborted) byId("waiting").hidden = true;
  }
}
