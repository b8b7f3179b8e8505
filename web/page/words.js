// The state in words.

import { RED, YELLOW, discsIn, isOpponentsTurn, isOver, isSame, moveNumber, moverAt, spelledMoves } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("../package/index").Finding} Finding */

const SOURCES = {
  rules: "by the rules alone",
  book: "from the book",
  search: "by a search",
  limit: "cut short by the time limit",
  pending: "not finished",
};

/** @type {Record<string, string>} */
const ACTIVITIES = {
  info: "Loading the solver…",
  position: "Reading the position…",
  analysis: "Searching…",
  move: "Your opponent is thinking…",
  review: "Reviewing the game…",
};

/** @param {number} colour */
export const colourName = (colour) => (colour === RED ? "Red" : "Yellow");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Finding} finding The winner's moves, the winning one included; 0 for a draw, or if they are not known. */
const movesToWin = ({ outcome, plies_left: plies }) => (outcome === "draw" ? 0 : Math.ceil((plies ?? 0) / 2));

/** @param {Finding} finding */
const howSoon = (finding) => (movesToWin(finding) ? ` in ${counted(movesToWin(finding), "move")}` : "");

/** @param {Finding} finding Two short lines for a column. */
export function briefly(finding) {
  if (!finding.outcome) return [finding.source === "pending" ? "…" : "?", ""];
  return [capitalised(finding.outcome), movesToWin(finding) ? `in ${movesToWin(finding)}` : ""];
}

/** @param {Finding} finding */
export const fully = (finding) => `${finding.outcome ?? "unknown"}${howSoon(finding)}, ${SOURCES[finding.source]}`;

/** @type {(state: State, ply: number, column: number) => string} */
export const moveName = (state, ply, column) => (
  `Move ${moveNumber(state, ply)}: ${colourName(moverAt(state, ply))} in column ${column}`
);

/** @param {State} state */
export function verdict(state) {
  if (state.tab === "setup") return "Click a column to place a disc.";
  if (!state.position) return "";
  const [mover, waiter] = [moverAt(state), RED + YELLOW - moverAt(state)].map(colourName);
  if (isOver(state)) return state.position.winner ? `${waiter} has won.` : "The game is a draw.";
  const score = state.analysis?.score;
  if (!score?.outcome) return `${mover} to move.`;
  if (score.outcome === "draw") return `${mover} to move. Best play is a draw.`;
  return `${mover} to move. ${score.outcome === "win" ? mover : waiter} wins${howSoon(score)}.`;
}

/** @param {State} state Where the scores come from or, without them, what has just happened. */
export function details(state) {
  const { analysis, match, moves } = state;
  if (state.tab === "setup") return "Then choose who moves, and use the board.";
  if (analysis && !isOver(state)) {
    const { lower, upper, source } = analysis.score;
    const sources = new Set(analysis.moves.flatMap((move) => (move ? [SOURCES[move.source]] : [])));
    const score = lower === upper ? lower : `between ${lower} and ${upper}`;
    return `Score ${score}, ${SOURCES[source]}. Columns: ${[...sources].join("; ")}.`;
  }
  const last = moves.length > 0 ? `${moveName(state, moves.length - 1, moves[moves.length - 1])}.` : "";
  if (!match) return last;
  if (isSame(match.moves, moves)) return match.isUnproven ? `${last} Time ran out before it was proven best.` : last;
  return `${last} The match waits${isOpponentsTurn(state) ? "." : ": move here to play on from here."}`;
}

/** @param {State} state */
export function activity({ task, analysis }) {
  if (task?.route !== "analysis" || !analysis) return task ? ACTIVITIES[task.route] : "";
  const columns = analysis.moves.filter(Boolean);
  const solved = columns.filter((move) => move?.source !== "pending").length;
  return `Solved ${solved} of ${columns.length} columns in ${Math.floor(analysis.seconds)} s`;
}

/** @param {State} state */
export function title(state) {
  const { board, connect, from } = state.game;
  const start = from ? `Board of ${counted(discsIn(from), "disc")}` : "";
  const position = [start, spelledMoves(state).join("")].filter(Boolean).join(", then ") || "Empty board";
  return `${position} · ${board}${connect === 4 ? "" : `, ${connect} in a row`} · fourfold`;
}
