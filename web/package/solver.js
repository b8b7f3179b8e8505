// The package's interface, which index.d.ts describes.

import { openChannel } from "./channel.js";

/** @param {object} options `timeLimit` becomes `time_limit`. The library refuses what it does not know. */
const parametersOf = (options) => Object.fromEntries(
  Object.entries(options).filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name.replace(/[A-Z]/g, "_$&").toLowerCase(), `${value}`]),
);

/** @param {unknown} position */
function textOf(position) {
  if (typeof position === "string") return position;
  // A number would lose moves past the fifteenth.
  if (!position || typeof position !== "object") throw new TypeError("a position is a string, an array or an object");
  return JSON.stringify(position, (_, value) => (ArrayBuffer.isView(value) ? Object.values(value) : value));
}

/** @param {import("./channel.js").Platform} platform */
export const solverFor = (platform) => ({
  async create(settings = {}) {
    const { request, close } = openChannel(platform, parametersOf(settings));
    const info = await request("info", {}, {}).catch((error) => {
      close(error);
      throw error;
    });
    /** @type {(route: string) => (position: unknown, options?: import("./channel.js").Following) => Promise<any>} */
    const asking = (route) => async (position, { signal, onProgress, ...options } = {}) => (
      request(route, { ...parametersOf(options), pos: textOf(position) }, { signal, onProgress })
    );
    return {
      info,
      /** @type {ReturnType<typeof asking>} */
      solve: async (position, options) => (await asking("score")(position, options)).score,
      analyse: asking("analysis"),
      play: asking("move"),
      review: asking("review"),
      read: asking("position"),
      close: () => close(new Error("the solver was closed")),
    };
  },
});
