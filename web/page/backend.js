// Asks `solve --serve`. In the static page, ../backend.js takes this file's place.

const LOST = "The server does not answer. Is solve --serve still running?";

/** @type {import("../package/channel.js").Request} */
export async function request(route, parameters, { signal, onProgress }) {
  const lose = () => Promise.reject(new Error(LOST));
  const response = await fetch(`api/${route}?${new URLSearchParams(parameters)}`, { signal }).catch(lose);
  if (!response.body || !response.headers.get("Content-Type")?.includes("json")) return lose();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", reply; ;) {
    const { value, done } = await reader.read().catch(lose);
    const lines = (rest + (value ?? "\n")).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      reply = JSON.parse(line);
      if (reply.error) throw new Error(reply.error);
      if (reply.done === false) onProgress?.(reply);
    }
    if (done) return reply;
  }
}
