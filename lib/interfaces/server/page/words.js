// Scores in words. openapi.json describes the server's replies.

/** @typedef {import("./position.js").Position} Position */
/**
 * @typedef {object} Finding What is proven for the side to move.
 * @property {number} lower
 * @property {number} upper
 * @property {"win" | "draw" | "loss" | null} outcome
 * @property {number | null} plies_left
 * @property {string} [source]
 */
/**
 * @typedef {object} Analysis
 * @property {boolean} done
 * @property {number} seconds
 * @property {Finding} score
 * @property {(Finding | null)[]} moves
 * @property {number[] | null} pv
 */

/** @type {Record<string, string>} */
const SOURCES = {
  rules: "by the rules alone",
  book: "from the book",
  search: "by a search",
  limit: "cut short by the time limit",
  pending: "not finished",
};

/** @param {boolean} isFirst */
export const playerName = (isFirst) => (isFirst ? "Red" : "Yellow");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * The winner's moves, the winning one included; null for a draw, or if they are not known.
 * @param {Finding} finding
 */
function movesToWin({ outcome, plies_left: plies }) {
  return plies === null || outcome === "draw" ? null : Math.ceil(plies / 2);
}

/**
 * Two short lines for a column.
 * @param {Finding} finding
 * @returns {[string, string]}
 */
export function briefly(finding) {
  if (!finding.outcome) return [finding.source === "pending" ? "…" : "?", ""];
  const moves = movesToWin(finding);
  return [{ win: "Win", draw: "Draw", loss: "Loss" }[finding.outcome], moves ? `in ${moves}` : ""];
}

/** @param {Finding} finding */
export function fully(finding) {
  const moves = movesToWin(finding);
  const result = (finding.outcome ?? "unknown") + (moves ? ` in ${counted(moves, "move")}` : "");
  return `${result}, ${SOURCES[finding.source ?? "search"]}`;
}

/**
 * @param {Position} position
 * @param {Finding | undefined} score
 */
export function verdict(position, score) {
  const mover = playerName(position.isFirstToMove);
  const waiter = playerName(!position.isFirstToMove);
  if (position.winningCells().length > 0) return `${waiter} has won.`;
  if (position.isOver) return "The game is a draw.";
  if (!score?.outcome) return `${mover} to move.`;
  if (score.outcome === "draw") return `${mover} to move. Best play is a draw.`;
  const moves = movesToWin(score);
  const winner = score.outcome === "win" ? mover : waiter;
  return `${mover} to move. ${winner} wins${moves ? ` in ${counted(moves, "move")}` : ""}.`;
}

/** @param {Analysis} analysis */
export function origin({ score, moves }) {
  const value = score.lower === score.upper ? score.lower : `between ${score.lower} and ${score.upper}`;
  const sources = new Set(moves.flatMap((move) => (move?.source ? [SOURCES[move.source]] : [])));
  return `Score ${value}, ${SOURCES[score.source ?? "search"]}. Columns: ${[...sources].join("; ")}.`;
}
