// The page's transitions, without a browser. The real solver answers their tasks.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { RED, YELLOW, addressOf, colouredCells, shownReview } from "../../web/page/state.js";
import { after, firstState, keptOf } from "../../web/page/transitions.js";
import { details, title, verdict } from "../../web/page/words.js";
import { BUILD, FLAT, HARD, LONG_GAME, grid } from "./built.mjs";

let solver;
before(async () => {
  const { Solver } = await import(`${BUILD}/package/node.js`);
  solver = await Solver.create({ memory: 32 << 20 });
});

const CALLS = { position: "read", analysis: "analyse", move: "play", review: "review" };

function frozen(value) {
  if (value && typeof value === "object") Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

/** Answers the one task, in far less time than the page allows. */
async function answered(state) {
  const { task } = frozen(state);
  const { pos = "", ...options } = task.parameters;
  if (options.time_limit) options.time_limit = options.board === "7x6" ? 60 : 0.05;
  try {
    const reply = task.route === "info" ? solver.info : await solver[CALLS[task.route]](pos, options);
    return after(state, { type: "reply", task, reply });
  } catch (error) {
    return after(state, { type: "failure", task, text: error.message });
  }
}

async function settled(state, ...events) {
  for (const event of [null, ...events]) {
    if (event) state = after(frozen(state), event);
    while (state.task) state = await answered(state);
  }
  return state;
}

const opened = (query, ...events) => settled(firstState({ type: "open", query, seed: 1 }, null), ...events);
const columns = (text) => [...text].map((digit) => ({ type: "column", column: Number(digit) }));
const paste = (text, more) => ({ type: "load", text, board: "7x6", connect: 4, ...more });
const newMatch = (colour, level) => ({ type: "match", colour, level, seed: 1, isNew: true });
const [UNDO, REDO] = [-1, 1].map((way) => ({ type: "step", way }));
const movesOf = (state) => state.moves.join("");

test("moves that are typed faster than they are read are all played, but for illegal ones", async () => {
  const state = await settled(columns("44444449").concat(UNDO, columns("3")).reduce(after, await opened("")));
  assert.equal(movesOf(state), "444443");
  assert.equal(state.notice, null);
  assert.equal(movesOf(await opened("pos=121212", ...columns("13"))), "1212121");
});

test("a reply to an earlier task changes nothing", async () => {
  const waiting = await answered(after(await opened(""), columns("4")[0]));
  const state = await settled(waiting, ...columns("1"));
  for (const type of ["reply", "progress", "failure"]) assert.equal(after(state, { type, task: waiting.task }), state);
});

test("the tree keeps each try, Redo follows the last one, and both survive a reload", async () => {
  const state = await opened("pos=445", UNDO, UNDO, ...columns("32"), UNDO, UNDO, REDO);
  assert.deepEqual([state.moves, state.redo, state.lines], [[4, 3], [4, 3, 2], [[4, 4, 5], [4, 3, 2]]]);
  const again = await settled(firstState({ type: "open", query: addressOf(state) }, keptOf(state)));
  assert.deepEqual([again.moves, again.redo, again.lines], [state.moves, state.redo, state.lines]);
});

test("each address leads back to its position, also as a pasted link, and has a title of its own", async () => {
  const queries = ["", "pos=4453", "pos=4435", "board=10x4&pos=10%2C1%2C", "board=5x4&connect=3&pos=3",
    `from=${FLAT}&pos=3`, "began=yellow&pos=44"];
  const titles = new Set();
  for (const query of queries) {
    assert.equal(addressOf(await opened(query)), query);
    const pasted = await opened("board=4x4", paste(` http://localhost:8044/?${query}\n`));
    assert.equal(addressOf(pasted), query);
    titles.add(title(pasted));
  }
  assert.equal(titles.size, queries.length);
});

test("a match begins on an empty board, at the chosen level", async () => {
  const state = await opened("pos=11", newMatch(YELLOW, 10));
  assert.equal(addressOf(state), "pos=4&play=second&level=10");
  assert.equal(state.analysis, null);
  assert.equal((await settled(state, { type: "hint" })).analysis.score.lower, -1);
  assert.equal(movesOf(await opened("pos=44", { ...newMatch(YELLOW, 10), isNew: false })), "444");
});

test("the opponent plays only at the end of the match", async () => {
  const match = await opened("", newMatch(RED, 10), ...columns("44"));
  assert.equal(match.moves.length, 4);
  const earlier = await settled(match, { type: "visit", moves: [4] }, ...columns("1"));
  assert.equal(movesOf(earlier), "4");
  const reloaded = await settled(firstState({ type: "open", query: addressOf(earlier) }, keptOf(earlier)));
  assert.equal(movesOf(reloaded), "4");
  assert.equal((await settled(match, UNDO)).moves.length, 2);
  assert.match(movesOf(await settled(match, UNDO, UNDO, ...columns("1"))), /^1.$/);
  assert.equal(await settled(match, { type: "column", column: 1, isRepeat: true }), match);
});

test("the perfect level says when its move is not proven", async () => {
  assert.match(details(await opened(`board=${HARD}`, newMatch(YELLOW, 10))), /before it was proven/);
  assert.doesNotMatch(details(await opened("", newMatch(YELLOW, 10))), /proven/);
});

test("a review is of the moves on the board, and is shown only beside its own game", async () => {
  assert.equal((await opened("", paste(LONG_GAME), paste("4443"), { type: "review" })).review.moves.length, 4);
  const state = await opened("pos=44533", UNDO, { type: "review" });
  assert.equal(shownReview(state).moves.length, 4);
  assert.ok(shownReview(await settled(state, { type: "visit", moves: [4, 4, 4] })));
  for (const events of [[paste("44")], [newMatch(RED, 1)], [{ type: "visit", moves: [] }, ...columns("1")]])
    assert.equal(shownReview(await settled(state, ...events)), null);
});

test("a pasted game ends the match", async () => {
  assert.equal(addressOf(await opened("", newMatch(RED, 3), paste("4453362"))), "pos=4453362");
});

test("a board keeps its colours, whoever began", async () => {
  const even = grid("...y...", "..yrr..");
  for (const [text, mover, words] of [[even, "", "Red to move. Yellow wins"], [even, "2", "Yellow to move."],
    [grid("..rrr..", ".yyyy.."), "", "Yellow has won."], [grid("...y..."), "1", "Red to move. Yellow wins"]]) {
    const state = await opened("", paste(text, { mover }));
    assert.ok(verdict(state).startsWith(words), verdict(state));
    assert.equal(colouredCells(state), text.replace(/[ry\n]/g, (cell) => ({ r: "x", y: "o", "\n": "" })[cell]));
    assert.equal(verdict(await opened(addressOf(state))), verdict(state));
  }
  assert.match((await opened("", paste(grid("...y..."), { mover: "2" }))).notice.text, /more stones/);
});

test("discs are placed and removed by column, and then used", async () => {
  const strokes = [[4, "o"], [4, "x"], [5, "o"], [5, "."], [6, "."], [8, "x"]];
  const state = await opened("", { type: "tab", tab: "setup" },
    ...strokes.map(([column, brush]) => ({ type: "column", column, brush })), paste(undefined, { mover: "2" }));
  assert.equal(verdict(state), "Yellow to move. Yellow wins in 20 moves.");
  assert.equal(colouredCells(await settled(state, ...columns("1"))).slice(28), "...x...o..o...");
});

test("a refusal leaves the position, and Try again repeats what failed", async () => {
  const state = await opened("pos=44", paste("445 3"));
  assert.match(state.notice.text, /a move or a score/);
  assert.deepEqual([movesOf(state), state.analysis.done], ["44", true]);
  assert.equal(after(state, { type: "retry" }).task.parameters.pos, "445 3");
  for (const event of [paste("41"), { type: "review" }, { type: "hint" }, UNDO, newMatch(RED, 2)]) {
    const trying = after(state, event);
    const failed = after(trying, { type: "failure", task: trying.task, text: "lost" });
    assert.deepEqual(await settled(failed, { type: "retry" }).then(keptOf), await settled(trying).then(keptOf));
  }
});

test("a bad address gives its cause over an empty board, and a late solver still opens a good one", async () => {
  const state = await opened("pos=4444444");
  assert.deepEqual([state.notice.text, state.moves], ["move 7 goes into a full column", []]);
  const first = firstState({ type: "open", query: "pos=44" }, null);
  const failed = after(first, { type: "failure", task: first.task, text: "lost" });
  assert.equal(movesOf(await settled(failed, { type: "retry" })), "44");
});

test("a proven move can be played before the search ends, and a search that is cut short can go on", async () => {
  const state = await opened(`board=${HARD}&pos=414142`);
  assert.equal(movesOf(await settled(state, { type: "best" })), "4141424");
  assert.equal(state.notice.label, "Search longer");
  assert.equal(after(state, { type: "retry" }).task.parameters.time_limit, "120");
});
