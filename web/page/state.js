// The page's one state, and what can be read from it. It knows no rule of the game: what is on the
// board, who has won and what can be played are the solver's answers.

/**
 * @typedef {object} Game Where the moves start from.
 * @property {string} board Such as 7x6.
 * @property {number} connect
 * @property {string} from The discs that were set up, or nothing for the empty board.
 * @property {number} began The colour that made the first move.
 *
 * @typedef {object} Match
 * @property {number} colour The user's.
 * @property {number} level
 * @property {number} seed
 * @property {number[]} moves The game so far. The opponent plays only at its end.
 * @property {boolean} [isUnproven] The perfect level could not prove its last move best.
 *
 * @typedef {object} Task A request to the solver.
 * @property {string} route
 * @property {Record<string, string>} parameters
 * @property {Partial<State> & {began?: number}} [changes] What else changes once a position has been read.
 *
 * @typedef {object} State
 * @property {import("../package/index").Info | null} info
 * @property {Game} game
 * @property {number[]} moves Those that lead to the position on the board.
 * @property {import("../package/index").Reading | null} position
 * @property {number[][]} lines The tree of the moves tried, as the way to each of its leaves.
 * @property {number[]} redo The line that Redo follows.
 * @property {import("../package/index").Analysis | null} analysis
 * @property {import("../package/index").Review | null} review
 * @property {Match | null} match
 * @property {string} tab explore, play, review or setup.
 * @property {string} draft The cells while they are set up, with x for Red and o for Yellow.
 * @property {Task | null} task The one under way. A reply to any other is dropped.
 * @property {import("./transitions.js").Event[]} queue What the user did while a position was being read.
 * @property {{text: string, task: Task, isError: boolean, label: string} | null} notice With a task to offer.
 * @property {boolean} replacesAddress The last step gets no entry of its own in the browser's history.
 */

export const RED = 1;
export const YELLOW = 2;
/** How the address names the user's colour in a match. */
export const SIDES = ["", "first", "second"];

/** @type {(line: number[], start: number[]) => boolean} */
export const startsWith = (line, start) => start.every((column, ply) => line[ply] === column);

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Game} game */
export function sizeOf({ board }) {
  const [width, height] = board.split("x").map(Number);
  return { width, height };
}

/** @param {string} cells */
export const discsIn = (cells) => cells.replaceAll(".", "").length;

/**
 * The number of a move in the whole game, counted from 1.
 * @param {State} state
 * @param {number} ply How many of the state's moves come before it.
 */
export const moveNumber = ({ position, moves }, ply) => discsIn(position?.cells ?? "") - moves.length + ply + 1;

/** @type {(state: State, ply?: number) => number} The colour that is to move after so many moves. */
export function moverAt(state, ply = state.moves.length) {
  return moveNumber(state, ply) % 2 === 1 ? state.game.began : RED + YELLOW - state.game.began;
}

/** @type {(state: State, ply?: number) => boolean} */
export const isOpponentsTurn = (state, ply) => state.match !== null && moverAt(state, ply) !== state.match.colour;

/** @param {State} state */
export const isOver = ({ position }) => position?.playable.length === 0;

/** @param {State} state The cells with x for Red and o for Yellow, whichever of them began. */
export function colouredCells({ position, game }) {
  const cells = position?.cells ?? "";
  return game.began === RED ? cells : cells.replace(/[xo]/g, (disc) => (disc === "x" ? "o" : "x"));
}

/** @type {(state: State, column: number) => boolean} */
export const canPlay = (state, column) => Boolean(state.position?.playable.includes(column)) && !isOpponentsTurn(state);

/** @param {State} state */
export const canReview = ({ game, moves }) => game.from === "" && moves.length > 0;

/**
 * The moves after Undo (-1) or Redo (1), if there are any. In a match both pass over the opponent's turns.
 * @param {State} state
 * @param {number} way
 */
export function stepped(state, way) {
  let ply = state.moves.length + way;
  if (isOpponentsTurn(state, ply) && ply < state.redo.length) ply += way;
  return ply >= 0 && ply <= state.redo.length ? state.redo.slice(0, ply) : null;
}

/** @param {State} state The review, as long as the board shows its game or one of its better moves. */
export function shownReview({ review, moves }) {
  const played = review?.moves.map((move) => move.column) ?? [];
  const isBetterMove = startsWith(played, moves.slice(0, -1)) && review?.moves[moves.length - 1]?.best === moves.at(-1);
  return startsWith(played, moves) || startsWith(moves, played) || isBetterMove ? review : null;
}

/** @param {State} state As they are typed: 4453, or with commas on a board of over nine columns. */
export const spelledMoves = ({ game, moves }) => moves.map((move) => (sizeOf(game).width > 9 ? `${move},` : move));

/** @param {State} state The part of the page's address after the question mark. */
export function addressOf(state) {
  const { game, info, match } = state;
  return new URLSearchParams(Object.entries({
    board: game.board === info?.board ? "" : game.board,
    connect: game.connect === info?.connect ? "" : `${game.connect}`,
    from: game.from,
    began: game.began === RED ? "" : "yellow",
    pos: spelledMoves(state).join(""),
    play: SIDES[match?.colour ?? 0],
    level: `${match?.level ?? ""}`,
  }).filter(([, value]) => value !== "")).toString();
}
