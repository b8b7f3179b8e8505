import { answering } from "./engine.js";

/** @param {string} address */
function canOpen(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
  } catch {
    // The status stays 0.
  }
  return request.status === 200;
}

// A site's security policy may forbid all blobs. Then no ticket must pass for revoked.
const canTell = canOpen(URL.createObjectURL(new Blob()));

const answer = answering({
  post: (message) => postMessage(message),
  isRevoked: (ticket) => canTell && !canOpen(ticket),
  async load(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },
});
addEventListener("message", ({ data }) => answer(data));
