// The review of a game: a graph of the score, and the mistakes.

import { element, onClick, redraw, say, shape } from "./dom.js";
import { counted, playerName } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./words.js").Finding} Finding */
/**
 * @typedef {object} ReviewedMove
 * @property {Finding} after
 * @property {number | null} best
 * @property {string | null} mistake
 * @property {boolean} blunder
 */
/** @typedef {{start: Finding, moves: ReviewedMove[]}} Review */
/** @typedef {(position: Position) => void} GoTo */

const WIDTH = 480;
const HEIGHT = 150;
const MARGIN = 22;

/** @type {Record<string, string>} */
const MISTAKES = {
  slower_win: "wins more slowly",
  sooner_loss: "loses sooner",
  win_to_draw: "turns a win into a draw",
  draw_to_loss: "turns a draw into a loss",
  win_to_loss: "turns a win into a loss",
};

const isMistake = (/** @type {ReviewedMove | undefined} */ move) => (move?.mistake ?? "none") !== "none";

/**
 * @param {Position[]} game
 * @param {Review} review
 * @param {GoTo} goTo
 */
function graph(game, review, goTo) {
  // Each score is turned to the first player's side. One that a limit has hidden is left out.
  const scores = [review.start, ...review.moves.map((move) => move.after)].flatMap(({ lower, upper }, ply) => (
    lower === upper ? [{ ply, score: ply === 0 || ply % 2 === 1 ? lower : -lower }] : []
  ));
  const reach = Math.max(3, ...scores.map(({ score }) => Math.abs(score)));
  const x = (/** @type {number} */ ply) => MARGIN + (ply / review.moves.length) * (WIDTH - 2 * MARGIN);
  const y = (/** @type {number} */ score) => HEIGHT / 2 - (score / reach) * (HEIGHT / 2 - MARGIN);
  const points = scores.flatMap(({ ply, score }) => {
    const move = review.moves[ply - 1];
    const place = { cx: x(ply), cy: y(score), r: isMistake(move) ? 4.5 : 2.5, class: isMistake(move) ? "mistake" : "" };
    const dot = shape("circle", place, shape("title", {}, `Score ${score} for Red after move ${ply}`));
    const mark = shape("text", { x: x(ply), y: y(score) - 8, class: "mistake" }, move?.blunder ? "??" : "?");
    return [onClick(dot, () => goTo(game[ply])), ...(isMistake(move) ? [mark] : [])];
  });
  const label = `Red's score by move: ${scores.map(({ score }) => score).join(", ")}`;
  return shape(
    "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    shape("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
    shape("text", { x: 0, y: 14 }, "Red wins"),
    shape("text", { x: 0, y: HEIGHT - 3 }, "Yellow wins"),
    shape("polyline", { points: scores.map(({ ply, score }) => `${x(ply)},${y(score)}`).join(" ") }),
    ...points,
  );
}

/**
 * @param {Position} played
 * @param {Position} before
 * @param {ReviewedMove} move
 * @param {GoTo} goTo
 */
function mistakeItem(played, before, { mistake, blunder, best }, goTo) {
  const name = `${played.stones}. ${playerName(before.isFirstToMove)} in ${played.column}`;
  return element(
    "li", {},
    onClick(element("button", {}, name), () => goTo(played)),
    element("span", { class: blunder ? "blunder" : "" }, ` ${MISTAKES[mistake ?? ""]} `),
    best ? onClick(element("button", { class: "better" }, `Better: ${best}`), () => goTo(before.after(best))) : "",
  );
}

export function clearReview() {
  say("summary", "");
  redraw("graph", []);
  redraw("mistakes", []);
}

/**
 * @param {Position[]} game From the empty board on.
 * @param {Review} review
 * @param {GoTo} goTo
 */
export function drawReview(game, review, goTo) {
  const { moves } = review;
  const unknown = moves.filter((move) => move.mistake === null).length;
  say("summary", `${counted(moves.filter(isMistake).length, "mistake")} in ${counted(moves.length, "move")}; `
    + `${moves.filter((move) => move.blunder).length} changed the outcome.`
    + (unknown > 0 ? ` The time limit left ${counted(unknown, "move")} unjudged.` : ""));
  redraw("graph", [graph(game, review, goTo)]);
  redraw("mistakes", moves.flatMap((move, ply) => (
    isMistake(move) ? [mistakeItem(game[ply + 1], game[ply], move, goTo)] : []
  )));
}
