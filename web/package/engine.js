// Inside the worker: passes requests to the WebAssembly module, and fetches the books that it asks for.

// @ts-expect-error: the build makes it.
import BOOKS from "./books.js";
// @ts-expect-error: the build makes it.
import createModule from "./module.js";

/**
 * @param {object} platform
 * @param {(message: object) => void} platform.post
 * @param {(ticket: any) => boolean} platform.isRevoked
 * @param {(url: URL) => Promise<Uint8Array>} platform.load
 */
export function answering({ post, isRevoked, load }) {
  /** @type {(url: URL) => Promise<Uint8Array>} */
  const download = (url) => load(url).catch(({ message }) => {
    throw new Error(`cannot load ${url.pathname.split("/").pop()}: ${message}`);
  });
  const loading = download(new URL("./module.wasm", import.meta.url))
    .then((wasmBinary) => createModule({ wasmBinary }));
  loading.catch(({ message }) => post({ crash: message }));
  /** @type {Record<string, Promise<unknown>>} */
  const downloads = {};
  /** @type {Record<string, Uint8Array>} */
  const books = {};

  /**
   * The module cannot wait for a book. It gives up, and the request starts again once the book is here.
   * @param {{id: number, route: string, query: string, setup: string, ticket: unknown}} request
   */
  return async function answer(request) {
    const { id, route, query, setup, ticket } = request;
    let missing = "";
    try {
      const module = await loading;
      // lib/interfaces/wasm/host.js calls these.
      module.host = {
        send: (/** @type {string} */ line) => missing || post({ id, reply: JSON.parse(line) }),
        isCancelled: () => ticket !== undefined && isRevoked(ticket),
        book(/** @type {string} */ name) {
          if (BOOKS[name] && !books[name]) missing = name;
          return BOOKS[name] ? books[name] : new Uint8Array();
        },
      };
      const texts = [setup, route, query].map(module.stringToNewUTF8);
      module._fourfold_answer(...texts);
      texts.forEach(module._free);
    } catch (error) {
      post({ crash: `${error}` });
    }
    if (!missing) return;
    const keep = (/** @type {Uint8Array} */ bytes) => { books[missing] = bytes; };
    if (!(missing in downloads)) downloads[missing] = download(BOOKS[missing]).then(keep);
    downloads[missing].then(() => answer(request), ({ message }) => {
      delete downloads[missing];
      post({ id, reply: { error: message } });
    });
  };
}
