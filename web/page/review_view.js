// The review of a game: a graph of the score, and the mistakes.

import { element, onClick, redraw, say, shape } from "./dom.js";
import { moverAt, shownReview } from "./state.js";
import { colourName, counted } from "./words.js";

/**
 * @typedef {import("../package/index").Review} Review
 * @typedef {import("../package/index").ReviewedMove} ReviewedMove
 * @typedef {(ply: number, ...more: number[]) => () => void} Visit Goes to the game's first moves, and any more.
 */

const WIDTH = 400;
const HEIGHT = 150;
const MARGIN = 24;

const MISTAKES = {
  none: "",
  slower_win: "wins more slowly",
  sooner_loss: "loses sooner",
  win_to_draw: "turns a win into a draw",
  draw_to_loss: "turns a draw into a loss",
  win_to_loss: "turns a win into a loss",
};

const isMistake = (/** @type {ReviewedMove | undefined} */ move) => (move?.mistake_at_least ?? "none") !== "none";

/** @type {(review: Review, names: string[], visit: Visit) => Element} The names are in the order of play. */
function graph(review, names, visit) {
  // Each score is turned to the first player's side. Where a limit has left only bounds, a bar joins them.
  const scores = [review.start, ...review.moves.map((move) => move.after)].map(({ lower, upper }, ply) => (
    ply === 0 || ply % 2 === 1 ? [lower, upper] : [-upper, -lower]
  ));
  const texts = scores.map(([low, high]) => (low === high ? `${low}` : `${low} to ${high}`));
  const reach = Math.max(3, ...scores.flat().map(Math.abs));
  const x = (/** @type {number} */ ply) => MARGIN + (ply / review.moves.length) * (WIDTH - 2 * MARGIN);
  const y = (/** @type {number} */ score) => HEIGHT / 2 - (score / reach) * (HEIGHT / 2 - MARGIN);
  const marks = scores.flatMap(([low, high], ply) => {
    const move = review.moves[ply - 1];
    const place = { x1: x(ply), x2: x(ply), y1: y(low), y2: y(high) };
    const kind = `${low === high ? "score" : "bounds"} ${isMistake(move) ? "mistake" : ""}`;
    const hint = shape("title", {}, `Score ${texts[ply]} for ${names[0]} after move ${ply}`);
    const sign = shape("text", { x: x(ply), y: y(high) - 8, class: "mistake" }, move?.blunder ? "??" : "?");
    const number = shape("text", { x: x(ply), y: HEIGHT + 14, class: "number" }, `${ply}`);
    const isNumbered = ply > 0 && ply % Math.ceil(review.moves.length / 14) === 0;
    const point = onClick(shape("line", { ...place, class: kind }, hint), visit(ply));
    return [point, isMistake(move) ? sign : "", isNumbered ? number : ""];
  });
  const points = scores.flatMap(([low, high], ply) => (low === high ? [`${x(ply)},${y(low)}`] : []));
  const label = `${names[0]}'s score by move: ${texts.join(", ")}`;
  return shape(
    "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT + 20}`, role: "img", "aria-label": label },
    shape("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
    shape("text", { x: 0, y: 12 }, `${names[0]} wins`),
    shape("text", { x: 0, y: HEIGHT - 4 }, `${names[1]} wins`),
    shape("polyline", { points: points.join(" ") }),
    ...marks,
  );
}

/** @type {(move: ReviewedMove, ply: number, name: string, visit: Visit) => Element} */
function mistakeItem({ column, mistake, mistake_at_least: proven, blunder, best }, ply, name, visit) {
  return element(
    "li", {},
    onClick(element("button", { type: "button" }, `${ply + 1}. ${name} in ${column}`), visit(ply + 1)),
    element("span", { class: blunder ? "blunder" : "" }, ` ${MISTAKES[proven]}${mistake ? "" : ", or worse"} `),
    best ? onClick(element("button", { type: "button", class: "better" }, `Better: ${best}`), visit(ply, best)) : "",
  );
}

/** @param {Review} review */
function summary({ moves }) {
  const open = moves.filter((move) => move.mistake === null).length;
  return `${counted(moves.filter(isMistake).length, "mistake")} in ${counted(moves.length, "move")}; `
    + `${moves.filter((move) => move.blunder).length} changed the outcome.`
    + (open > 0 ? ` The time limit left ${counted(open, "move")} not fully judged.` : "");
}

/** @type {import("./view.js").View} */
export function drawReview(state, send) {
  const review = shownReview(state);
  const moves = review?.moves ?? [];
  const names = [0, 1].map((ply) => colourName(moverAt(state, ply)));
  /** @type {Visit} */
  const visit = (ply, ...more) => () => (
    send({ type: "visit", moves: [...moves.slice(0, ply).map((move) => move.column), ...more], endsMatch: true })
  );
  const offer = state.game.from ? "A game that starts from a set-up board cannot be reviewed." : "";
  say("summary", review ? summary(review) : offer);
  redraw("graph", review, () => (review ? [graph(review, names, visit)] : []));
  redraw("mistakes", review, () => moves.flatMap((move, ply) => (
    isMistake(move) ? [mistakeItem(move, ply, names[ply % 2], visit)] : []
  )));
}
