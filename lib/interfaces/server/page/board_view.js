// The board, and a button for each column.

import { byId, element, onClick, redraw } from "./dom.js";
import { briefly, fully, playerName } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./words.js").Analysis} Analysis */

/**
 * @param {Position} position
 * @param {(column: number) => void} play
 */
export function drawBoard(position, play) {
  const { width, height, cells, parent } = position;
  const winning = position.winningCells();
  const drawCell = (/** @type {number} */ cell) => {
    const isEmpty = cells[cell] === ".";
    const marks = [
      isEmpty ? "empty" : cells[cell] === "x" ? "first" : "second",
      ...(parent && parent.cells[cell] !== cells[cell] ? ["last"] : []),
      ...(winning.includes(cell) ? ["winning"] : []),
    ];
    const label = [isEmpty ? "empty" : playerName(cells[cell] === "x"), ...marks.slice(1)].join(", ");
    const disc = element("div", { class: `cell ${marks.join(" ")}`, role: "img", "aria-label": label });
    return onClick(element("td", {}, disc), () => play((cell % width) + 1));
  };
  byId("frame").style.setProperty("--width", width);
  byId("frame").style.setProperty("--height", height);
  redraw("board", Array.from({ length: height }, (_, row) => (
    element("tr", {}, ...Array.from({ length: width }, (__, column) => drawCell(row * width + column)))
  )));
}

/**
 * The buttons stay while the scores come in, so that a click on one is never lost.
 * @param {Position} position
 * @param {Analysis | null} analysis
 * @param {(column: number) => void} play
 */
export function drawColumns(position, analysis, play) {
  if (byId("columns").children.length !== position.width) {
    redraw("columns", Array.from({ length: position.width }, (_, index) => {
      const lines = [element("span", {}, String(index + 1)), element("b", {}), element("span", {})];
      return onClick(element("button", {}, ...lines), () => play(index + 1));
    }));
  }
  [...byId("columns").children].forEach((button, index) => {
    const move = analysis?.moves[index];
    const isBest = Boolean(move && move.lower === analysis?.score.upper);
    const canPlay = position.canPlay(index + 1);
    const detail = move ? `: ${fully(move)}${isBest ? ", best" : ""}` : canPlay ? "" : ": cannot be played";
    button.className = `${move?.outcome ?? ""} ${isBest ? "best" : ""}`;
    button.title = `Column ${index + 1}${detail}`;
    button.setAttribute("aria-label", button.title);
    button.setAttribute("aria-disabled", String(!canPlay));
    [button.children[1].textContent, button.children[2].textContent] = move ? briefly(move) : ["", ""];
  });
}
