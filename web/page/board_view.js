// The board, and a button for each column.

import { byId, element, onClick, redraw } from "./dom.js";
import { RED, YELLOW, canPlay, colouredCells, sizeOf } from "./state.js";
import { briefly, colourName, fully } from "./words.js";

/** @type {(send: import("./view.js").Send, column: number) => (click: MouseEvent) => void} */
const playing = (send, column) => (click) => send({ type: "column", column, isRepeat: click.detail > 1 });

/** @type {import("./view.js").View} */
export function drawBoard(state, send) {
  const { width, height } = sizeOf(state.game);
  const isDraft = state.tab === "setup";
  const cells = (isDraft ? state.draft : colouredCells(state)).padEnd(width * height, ".");
  const lastColumn = isDraft ? null : state.moves.at(-1);
  const last = [...cells].findIndex((disc, cell) => disc !== "." && (cell % width) + 1 === lastColumn);
  const winning = isDraft ? [] : state.position?.winning_cells ?? [];
  byId("frame").style.setProperty("--width", width);
  byId("frame").style.setProperty("--height", height);
  redraw("board", state.game.board, () => Array.from({ length: height }, () => element(
    "tr", {}, ...Array.from({ length: width }, (_, index) => (
      onClick(element("td", {}, element("div", { role: "img" })), playing(send, index + 1))
    )),
  )));
  [...byId("board").querySelectorAll("div")].forEach((disc, cell) => {
    const colour = cells[cell] === "." ? "empty" : colourName(cells[cell] === "x" ? RED : YELLOW);
    const marks = [colour, cell === last && "last", winning.includes(cell) && "winning"].filter(Boolean);
    disc.className = marks.join(" ").toLowerCase();
    disc.setAttribute("aria-label", marks.join(", "));
  });
}

/** @type {import("./view.js").View} */
export function drawColumns(state, send) {
  const { width } = sizeOf(state.game);
  const analysis = state.tab === "setup" ? null : state.analysis;
  redraw("columns", width, () => Array.from({ length: width }, (_, index) => onClick(
    element("button", {}, element("span", {}, `${index + 1}`), element("b", {}), element("span", {})),
    playing(send, index + 1),
  )));
  [...byId("columns").children].forEach((button, index) => {
    const move = analysis?.moves[index];
    const isBest = Boolean(move && move.lower === analysis?.score.upper);
    const isOpen = state.tab === "setup" || canPlay(state, index + 1);
    const detail = move ? `: ${fully(move)}${isBest ? ", best" : ""}` : isOpen ? "" : ": cannot be played";
    button.className = `${move?.outcome ?? ""} ${isBest ? "best" : ""}`;
    button.title = `Column ${index + 1}${detail}`;
    button.setAttribute("aria-label", button.title);
    button.setAttribute("aria-disabled", !isOpen);
    [button.children[1].textContent, button.children[2].textContent] = move ? briefly(move) : ["", ""];
  });
}
