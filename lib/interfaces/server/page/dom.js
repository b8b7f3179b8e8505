// Elements are only ever given text, so nothing that a user types can become markup.

/**
 * @param {string} id
 * @returns {any}
 */
export const byId = (id) => document.getElementById(id);

/**
 * @template {Element} Kind
 * @param {Kind} node
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Kind
 * @param {Kind} node
 * @param {() => void} action
 */
export function onClick(node, action) {
  node.addEventListener("click", () => node.getAttribute("aria-disabled") === "true" || action());
  return node;
}

/**
 * A screen reader says a live region again whenever its text is set, even to the same.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Replaces an element's children, and keeps the keyboard's place among their buttons.
 * @param {string} id
 * @param {Node[]} children
 */
export function redraw(id, children) {
  const buttons = () => [...byId(id).querySelectorAll("button")];
  const place = buttons().indexOf(document.activeElement);
  byId(id).replaceChildren(...children);
  if (place >= 0) (buttons()[place] ?? buttons().at(-1))?.focus();
}
