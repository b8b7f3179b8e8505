// Lines of moves: the best one, and the tree of those tried.

import { element, onClick, redraw } from "./dom.js";
import { playerName } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {(position: Position) => void} GoTo */

/**
 * @param {number} ply Counted from 1.
 * @param {number} column
 */
function moveButton(ply, column) {
  const label = `Move ${ply}: ${playerName(ply % 2 === 1)} in column ${column}`;
  const attributes = { class: ply % 2 === 1 ? "first" : "second", title: label, "aria-label": label };
  return element("button", attributes, String(column));
}

const nothing = (/** @type {string} */ text) => element("span", { class: "empty" }, text);

/**
 * @param {Position} position
 * @param {number[] | null | undefined} line
 * @param {GoTo} goTo
 */
export function drawLine(position, line, goTo) {
  const buttons = (line ?? []).map((column, index, columns) => onClick(
    moveButton(position.stones + index + 1, column),
    () => goTo(columns.slice(0, index + 1).reduce((from, next) => from.after(next), position)),
  ));
  redraw("line", line?.length ? buttons : [nothing(position.isOver ? "The game is over." : "Not known yet.")]);
}

/**
 * As in a chess book, other tries follow the move that they replace.
 * @param {Position} current
 * @param {GoTo} goTo
 */
export function drawTree(current, goTo) {
  const button = (/** @type {Position} */ position) => {
    const made = onClick(moveButton(position.stones, position.column), () => goTo(position));
    if (position === current) made.setAttribute("aria-current", "step");
    return made;
  };
  /** @type {(position: Position) => Node[]} */
  const after = ({ children: [main, ...others] }) => (main ? [
    button(main),
    ...others.map((other) => element(
      "div", { class: "variation", role: "group", "aria-label": "Variation" }, button(other), ...after(other),
    )),
    ...after(main),
  ] : []);
  const moves = after(current.path()[0]);
  redraw("tree", moves.length > 0 ? moves : [nothing("Click a column, or type its number.")]);
}
