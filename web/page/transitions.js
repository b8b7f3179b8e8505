// How each event changes the state. These functions touch nothing else: where they need the solver
// they leave a task in the state, and main.js sends it and brings the reply back as an event.

import {
  RED, SIDES, YELLOW, canPlay, canReview, colouredCells, discsIn, isOpponentsTurn, isOver, isSame, sizeOf, startsWith,
  stepped,
} from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Task} Task
 * @typedef {{type: string, [detail: string]: any}} Event
 * @typedef {(state: State, event: Event) => State | null} Action Null if it cannot be done now.
 */

const SECONDS_TO_SEARCH = 30;
const SECONDS_TO_MOVE = 2;
const TIMES_LONGER = 4;
export const USUAL_LEVEL = 5;
/** @type {Partial<State>} */
const NEW_GAME = { lines: [], redo: [], review: null, match: null };

/** @type {(state: State, route: string, parameters: object, changes?: Task["changes"]) => State} */
function ask(state, route, parameters, changes = {}) {
  const texts = Object.entries(parameters).map(([name, value]) => [name, `${value ?? ""}`]);
  return { ...state, task: { route, parameters: Object.fromEntries(texts.filter(([, text]) => text)), changes } };
}

/** @type {(state: State, moves?: number[]) => object} The parameters that name a position of the game. */
const named = ({ game, moves }, then = moves) => ({ board: game.board, connect: game.connect, pos: game.from, then });

/** @type {(state: State, moves: number[] | null, changes?: Partial<State>) => State | null} */
const go = (state, moves, changes) => (
  moves && ask(state, "position", named(state, moves), { began: state.game.began, ...changes })
);

/** @type {(state: State, column: number, isUnproven?: boolean) => State | null} */
function move(state, column, isUnproven = false) {
  const moves = [...state.moves, column];
  // The opponent's move takes the place of the position before it, so that Back leads to the user's turn.
  const replacesAddress = isOpponentsTurn(state);
  return go(state, moves, { match: state.match && { ...state.match, moves, isUnproven }, replacesAddress });
}

/** @param {State} state */
const analyse = (state) => ask(state, "analysis", { ...named(state), time_limit: SECONDS_TO_SEARCH });

/** @param {State} state Starts what the position calls for, now that nothing else is under way. */
function carryOn(state) {
  const { match, position } = state;
  if (!position) return ask(state, "position", {}, { ...NEW_GAME, replacesAddress: true });
  if (!match) return state.analysis?.done ? state : analyse(state);
  if (!isOpponentsTurn(state) || isOver(state) || !isSame(match.moves, state.moves)) return state;
  const { level, seed } = match;
  // On other boards, the books and the time are enough to keep the outcome, but not to find the quickest win.
  const weak = level === state.info?.top_level && state.game.board !== "7x6";
  return ask(state, "move", { ...named(state), level, seed, weak, time_limit: SECONDS_TO_MOVE });
}

/** @type {(state: State, address: URLSearchParams, changes: Partial<State>) => State} */
function readAddress(state, address, changes) {
  const [board, connect, from, pos] = ["board", "connect", "from", "pos"].map((name) => address.get(name) ?? "");
  const where = from ? { pos: from, then: pos.split(pos.includes(",") ? "," : "").filter(Boolean) } : { pos };
  const began = address.get("began") === "yellow" ? YELLOW : RED;
  return ask(state, "position", { board, connect, ...where }, { began, ...changes });
}

/** @type {Action} Drops a disc of the brush's colour into the draft, or takes the column's top one away. */
function paint(state, { column, brush }) {
  const { width } = sizeOf(state.game);
  const cells = [...state.draft];
  const empty = cells.filter((cell, index) => index % width === column - 1 && cell === ".").length;
  const cell = (brush === "." ? empty : empty - 1) * width + column - 1;
  if (column > width || !cells[cell]) return null;
  cells[cell] = brush;
  return { ...state, draft: cells.join("") };
}

/** @type {Record<string, Action>} */
const ACTIONS = {
  column(state, event) {
    if (state.tab === "setup") return paint(state, event);
    // The opponent may have answered between the two halves of a double click.
    return canPlay(state, event.column) && !(state.match && event.isRepeat) ? move(state, event.column) : null;
  },
  best: (state) => (state.analysis?.best && !state.match ? move(state, state.analysis.best) : null),
  hint: (state) => (isOpponentsTurn(state) ? null : analyse(state)),
  step: (state, { way }) => go(state, stepped(state, way)),
  visit: (state, { moves, endsMatch }) => go(state, moves, endsMatch ? { match: null } : {}),
  match(state, { colour, level, seed, isNew }) {
    const match = { colour, level, seed, moves: isNew ? [] : state.moves };
    if (!isNew) return go(state, state.moves, { match });
    return ask(state, "position", { board: state.game.board, connect: state.game.connect }, { ...NEW_GAME, match });
  },
  review(state) {
    const time_limit = SECONDS_TO_SEARCH / (state.moves.length + 1);
    return canReview(state) ? ask({ ...state, review: null }, "review", { ...named(state), time_limit }) : null;
  },
  resize: (state, { board, connect }) => ask(state, "position", { board, connect }, NEW_GAME),
  load(state, { text = state.draft, board, connect, layout, mover }) {
    const changes = { ...NEW_GAME, tab: "explore" };
    const link = /^\s*https?:\/\/[^\s?]*\??([^\s#]*)/.exec(text);
    if (link) return readAddress(state, new URLSearchParams(link[1]), changes);
    return ask(state, "position", { board, connect, pos: text, layout, to_move: mover }, changes);
  },
  open(state, { query, seed }) {
    const address = new URLSearchParams(query);
    const colour = SIDES.indexOf(address.get("play") ?? "");
    const level = Number(address.get("level")?.match(/^\d+$/) ?? USUAL_LEVEL);
    // Back and a reload stay in the match that they come from. A link begins one at its position.
    const goesOn = state.match?.colour === colour && state.match.level === level;
    const match = goesOn ? state.match : colour > 0 ? { colour, level, seed, moves: [] } : null;
    return readAddress(state, address, { match, replacesAddress: true, ...(match && !goesOn && { lines: [] }) });
  },
};

/** @type {Record<string, (state: State, reply: any, task: Task) => State | null>} */
const REPLIES = {
  info: (state, info) => ({ ...state, info }),
  position(state, position, { parameters, changes: { began = position.began, ...changes } = {} }) {
    const then = parameters.then?.split(",").map(Number) ?? [];
    const moves = position.moves ?? then;
    const isSetUp = discsIn(position.cells) > moves.length;
    const from = !isSetUp ? "" : moves.length > 0 ? parameters.pos : position.cells;
    const game = { board: position.board, connect: position.connect, from, began };
    const next = { ...state, replacesAddress: false, ...(isSame(game, state.game) ? {} : NEW_GAME), ...changes };
    const match = next.match && next.lines.length === 0 ? { ...next.match, moves } : next.match;
    const redo = [next.redo, ...next.lines, moves].find((line) => startsWith(line, moves)) ?? moves;
    const grown = next.lines.map((line) => (startsWith(moves, line) ? moves : line));
    const lines = grown.some((line) => startsWith(line, moves)) ? grown : [...grown, moves];
    const draft = colouredCells({ ...next, game, position });
    return carryOn({ ...next, game, moves, position, match, redo, lines, draft, analysis: null });
  },
  analysis(state, /** @type {import("../package/index").Analysis} */ analysis, task) {
    return offerLonger({ ...state, analysis }, task, analysis.moves.some((finding) => finding?.source === "limit"));
  },
  review(state, /** @type {import("../package/index").Review} */ review, task) {
    return carryOn(offerLonger({ ...state, review }, task, review.moves.some(({ mistake }) => mistake === null)));
  },
  move(state, { column, basis }) {
    return move(state, column, state.match?.level === state.info?.top_level && basis !== "proven");
  },
};

/** @type {(state: State, task: Task, isCutShort: boolean) => State} */
function offerLonger(state, { route, parameters }, isCutShort) {
  const time_limit = `${TIMES_LONGER * Number(parameters.time_limit)}`;
  const task = { route, parameters: { ...parameters, time_limit } };
  const notice = { text: `The time limit cut the ${route} short.`, task, isError: false, label: "Search longer" };
  return { ...state, notice: state.notice ?? (isCutShort ? notice : null) };
}

/** @type {(state: State, task: Task, text: string, isError: boolean) => State} */
function giveUp(state, task, text, isError) {
  const notice = state.notice?.isError ? state.notice : { text, task, isError, label: "Try again" };
  const stopped = { ...state, task: null, notice, queue: state.info ? [] : state.queue };
  // A position that is refused leaves the one before it, whose analysis it may have interrupted.
  const goesOn = task.route === "position" && !state.notice && !(state.position && state.match);
  return goesOn ? carryOn(stopped) : stopped;
}

/** @param {State} state Whether the board is about to change, so that the user's next step must wait for it. */
const isReading = ({ task, info }) => !info || task?.route === "position";

/** @type {(state: State, event: Event) => State} */
export function after(state, event) {
  const { task, notice } = state;
  if (event.task && event.task !== task) return state;
  switch (event.type) {
    case "progress": return { ...state, analysis: event.reply };
    case "failure": return giveUp(state, event.task, event.text, true);
    case "reply": {
      const answered = REPLIES[event.task.route]({ ...state, task: null, queue: [] }, event.reply, event.task);
      return state.queue.reduce(after, answered ?? state);
    }
    case "cancel": return task && !isReading(state) ? giveUp(state, task, "The search was cancelled.", false) : state;
    case "retry": return notice ? { ...state, notice: null, task: { ...notice.task } } : state;
    case "tab": return { ...state, tab: event.tab };
  }
  if (isReading(state)) return { ...state, queue: [...state.queue, event] };
  if (!state.position && event.type !== "open") return state;
  return ACTIONS[event.type]({ ...state, notice: null }, event) ?? state;
}

/**
 * @param {Event} opening An `open` event for the page's address.
 * @param {Partial<State> | null} kept What `keptOf` gave before a reload.
 * @returns {State}
 */
export function firstState(opening, kept) {
  return {
    info: null, game: { board: "7x6", connect: 4, from: "", began: RED }, moves: [], position: null, lines: [],
    redo: [], analysis: null, review: null, match: null, tab: "explore", draft: "", notice: null,
    task: { route: "info", parameters: {} }, queue: [opening], replacesAddress: true, ...kept,
  };
}

/** @param {State} state */
export const keptOf = ({ game, lines, redo, match, review, tab }) => ({ game, lines, redo, match, review, tab });
