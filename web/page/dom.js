// Elements are only ever given text, so nothing that a user types can become markup.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/** @typedef {(tag: string, attributes: Record<string, unknown>, ...children: (Node | string)[]) => Element} Maker */

/** @type {(namespace: string) => Maker} */
const maker = (namespace) => (tag, attributes, ...children) => {
  const node = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
};
export const element = maker("http://www.w3.org/1999/xhtml");
export const shape = maker("http://www.w3.org/2000/svg");

/** @type {(node: Element, action: (click: any) => void) => Element} */
export function onClick(node, action) {
  node.addEventListener("click", (click) => node.getAttribute("aria-disabled") === "true" || action(click));
  return node;
}

/** @type {(id: string, text: string) => void} A screen reader says a live region again whenever it is set. */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

const drawn = new Map();

/** @type {(id: string, facts: unknown) => boolean} Whether an element was last drawn from other facts. */
export function isOutdated(id, facts) {
  const before = drawn.get(id);
  return before !== drawn.set(id, JSON.stringify(facts)).get(id);
}

/**
 * Replaces an element's children, but only if the facts have changed, since a click on an old child
 * would be lost. If the keyboard's focus was in the element, it stays there.
 * @type {(id: string, facts: unknown, children: () => Node[]) => void}
 */
export function redraw(id, facts, children) {
  if (!isOutdated(id, facts)) return;
  const node = byId(id);
  const hadFocus = node.contains(document.activeElement);
  node.replaceChildren(...children());
  const current = node.querySelector("[aria-current=step]");
  if (hadFocus) (current ?? node.querySelector("button") ?? node).focus({ preventScroll: true });
  // scrollIntoView would move the rest of the page too.
  const gap = current ? current.offsetTop - node.scrollTop : 0;
  if (gap < 0 || gap + current?.offsetHeight > node.clientHeight) node.scrollTop += gap - node.clientHeight / 3;
}
