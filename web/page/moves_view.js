// Lines of moves: the best one, and the tree of those tried.

import { element, onClick, redraw } from "./dom.js";
import { isOver, isSame, moverAt, startsWith } from "./state.js";
import { colourName, moveName } from "./words.js";

/** @type {(state: import("./state.js").State, send: import("./view.js").Send, moves: number[]) => Element} */
function lastMoveButton(state, send, moves) {
  const ply = moves.length - 1;
  const name = moveName(state, ply, moves[ply]);
  const attributes = { type: "button", class: colourName(moverAt(state, ply)).toLowerCase(), "aria-label": name };
  const button = element("button", { ...attributes, title: name }, `${moves[ply]}`);
  if (isSame(moves, state.moves)) button.setAttribute("aria-current", "step");
  return onClick(button, () => send({ type: "visit", moves }));
}

/** @type {(buttons: Node[], text: string) => Node[]} */
const orElse = (buttons, text) => (buttons.length > 0 ? buttons : [element("span", { class: "faint" }, text)]);

/** @type {import("./view.js").View} */
export function drawLine(state, send) {
  const line = state.analysis?.pv ?? [];
  const excuse = isOver(state) ? "The game is over." : state.match ? "Hidden during a match." : "Not known yet.";
  redraw("line", [line, excuse, state.game, state.moves], () => orElse(
    line.map((_, index) => lastMoveButton(state, send, [...state.moves, ...line.slice(0, index + 1)])), excuse,
  ));
}

/** @type {import("./view.js").View} As in a chess book, other tries follow the move that they replace. */
export function drawTree(state, send) {
  /** @type {(moves: number[]) => Node[]} */
  function following(moves) {
    const columns = state.lines.filter((line) => startsWith(line, moves)).map((line) => line[moves.length]);
    const [main, ...others] = [...new Set(columns)].filter(Boolean).map((column) => [...moves, column]);
    const variations = others.map((other) => element(
      "div", { class: "variation", role: "group", "aria-label": "Variation" },
      lastMoveButton(state, send, other), ...following(other),
    ));
    return main ? [lastMoveButton(state, send, main), ...variations, ...following(main)] : [];
  }
  redraw("tree", [state.position?.cells, state.game, state.lines, state.moves, state.tab], () => (
    orElse(following([]), "Click a column, or type its number.")
  ));
}
