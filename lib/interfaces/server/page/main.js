// What the page does: the current position, its address, and the controls that change it.

import { cancel, showProgress, start } from "./activity.js";
import { ask, follow } from "./api.js";
import { drawBoard, drawColumns } from "./board_view.js";
import { byId, element, onClick, say } from "./dom.js";
import { drawLine, drawTree } from "./moves_view.js";
import { Position } from "./position.js";
import { clearReview, drawReview } from "./review_view.js";
import { origin, playerName, verdict } from "./words.js";

/** @typedef {import("./words.js").Analysis} Analysis */

const SECONDS_TO_MOVE = "2";
const FIRST_LEVEL = 5;

let homeBoard = "";
let current = new Position("7x6");
/** @type {Analysis | null} */
let analysis = null;
let seed = newSeed();

function newSeed() { return String(Math.floor(Math.random() * 1e9)); }

function isMatch() { return byId("side").value !== ""; }

/** @param {Position} position */
function isOpponentsTurn(position) {
  return isMatch() && !position.isOver && position.isFirstToMove !== (byId("side").value === "first");
}

/**
 * In a match, Undo and Redo pass over the opponent's turns.
 * @param {"parent" | "next"} way
 */
function step(way) {
  const near = current[way];
  return near && isOpponentsTurn(near) ? near[way] ?? (way === "next" ? near : null) : near;
}

/** @param {Analysis | null} known */
function showAnalysis(known) {
  analysis = known;
  const { stones, column, isFirstToMove, isOver } = current;
  const lastMove = column > 0 ? `Move ${stones}: ${playerName(!isFirstToMove)} played in column ${column}.` : "";
  say("verdict", verdict(current, known?.score));
  say("origin", known && !isOver ? origin(known) : lastMove);
  drawColumns(current, known, play);
  drawLine(current, known?.pv, goTo);
  byId("best").setAttribute("aria-disabled", !known?.pv?.length);
}

function analyse() {
  start("Searching…", (signal) => follow("analysis", current.request(), signal, (/** @type {Analysis} */ known) => {
    const moves = known.moves.filter(Boolean);
    const done = moves.filter((move) => move?.source !== "pending").length;
    showProgress(`Solved ${done} of ${moves.length} columns in ${Math.floor(known.seconds)} s`, done, moves.length);
    showAnalysis(known);
  }));
}

function letOpponentMove() {
  start("Your opponent is thinking…", async (signal) => {
    const request = { ...current.request(), level: byId("level").value, seed, time_limit: SECONDS_TO_MOVE };
    const { column } = await ask("move", request, signal);
    // The reply takes the place of the position before it, or Back would lead forward again.
    goTo(current.after(column), true);
  });
}

function show() {
  cancel();
  drawBoard(current, play);
  drawTree(current, goTo);
  showAnalysis(null);
  byId("undo").setAttribute("aria-disabled", !step("parent"));
  byId("redo").setAttribute("aria-disabled", !step("next"));
  byId("hint").hidden = !isMatch();
  byId("best").hidden = isMatch();
  byId("line-panel").hidden = isMatch();
  if (isOpponentsTurn(current)) letOpponentMove();
  else if (!isMatch()) analyse();
}

/**
 * @param {Position | null} position
 * @param {boolean} replacesAddress
 */
function goTo(position, replacesAddress = false) {
  if (!position) return;
  current = position;
  const path = position.path();
  path.slice(1).forEach((later, index) => { path[index].next = later; });
  const address = new URLSearchParams(Object.entries({
    board: position.board === homeBoard ? "" : position.board,
    from: path[0].stones > 0 ? path[0].cells : "",
    pos: position.moves(),
    play: byId("side").value,
    level: isMatch() ? byId("level").value : "",
  }).filter(([, value]) => value !== "")).toString();
  const isSame = address === location.search.slice(1);
  const url = address ? `?${address}` : location.pathname;
  history[replacesAddress || isSame ? "replaceState" : "pushState"](null, "", url);
  show();
}

/** @param {number} column */
function play(column) {
  if (current.canPlay(column) && !isOpponentsTurn(current)) goTo(current.after(column));
}

/**
 * Has the server read a position, and finds it in the tree. Another root starts a new tree.
 * @param {Record<string, string>} request
 * @param {AbortSignal} signal
 * @returns {Promise<Position>}
 */
async function read(request, signal) {
  const { board, cells, moves, note } = await ask("position", request, signal);
  let root = new Position(board, moves ? null : cells);
  if (root.board === current.board && root.cells === current.path()[0].cells) [root] = current.path();
  else clearReview();
  say("note", note);
  byId("size").value = board;
  return (moves ?? []).reduce((/** @type {Position} */ from, /** @type {number} */ column) => from.after(column), root);
}

/** @param {AbortSignal} signal */
async function meetServer(signal) {
  const info = await ask("info", {}, signal);
  homeBoard = info.board;
  current = new Position(homeBoard);
  byId("size").value = homeBoard;
  for (let level = 0; level <= info.top_level; level += 1) {
    const meaning = level === 0 ? ", random" : level === info.top_level ? ", perfect" : "";
    byId("level").append(new Option(level + meaning, String(level), false, level === FIRST_LEVEL));
  }
  byId("layout").append(...info.layouts.map((/** @type {string} */ name) => element("option", {}, name)));
  drawBoard(current, play);
  showAnalysis(null);
}

function openAddress() {
  start("Reading the position…", async (signal) => {
    if (!homeBoard) await meetServer(signal);
    const given = new URLSearchParams(location.search);
    for (const [id, name, usual] of [["side", "play", ""], ["level", "level", byId("level").value]]) {
      byId(id).value = given.get(name) ?? usual;
      if (byId(id).selectedIndex < 0) byId(id).value = usual;
    }
    const [from, moves] = [given.get("from"), given.get("pos") ?? ""];
    let position = await read({ board: given.get("board") ?? homeBoard, pos: from ?? moves }, signal);
    for (const move of from ? moves.split(position.width > 9 ? "," : "").filter(Boolean) : []) {
      if (!position.canPlay(Number(move))) throw new Error(`the address has a move that cannot be played: ${move}`);
      position = position.after(Number(move));
    }
    goTo(position, true);
  });
}

function load() {
  const layout = byId("layout").value;
  const request = { board: byId("size").value, pos: byId("text").value, ...(layout ? { layout } : {}) };
  start("Reading the position…", async (signal) => goTo(await read(request, signal)));
}

function review() {
  const end = current.end();
  start("Reviewing the game…", async (signal) => {
    if (!end.parent) throw new Error("there are no moves to review yet");
    drawReview(end.path(), await ask("review", end.request(), signal), (position) => {
      byId("side").value = "";
      goTo(position);
    });
    if (!analysis?.done) show();
  });
}

function stop() {
  if (byId("waiting").hidden) return;
  cancel();
  say("problem", "Cancelled. What is shown is proven.");
  byId("retry").hidden = false;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (key === "Escape") stop();
  if (ctrlKey || metaKey || altKey || (target instanceof Element && target.closest("input, select, textarea"))) return;
  if (/^[1-9]$/.test(key)) play(Number(key));
  else if (/^[a-z]$/.test(key)) play(parseInt(key, 36) - 9);
  else if (key === "ArrowLeft" || key === "Backspace") goTo(step("parent"));
  else if (key === "ArrowRight") goTo(step("next"));
  else return;
  event.preventDefault();
}

onClick(byId("restart"), () => {
  seed = newSeed();
  goTo(current.path()[0]);
});
onClick(byId("undo"), () => goTo(step("parent")));
onClick(byId("redo"), () => goTo(step("next")));
onClick(byId("best"), () => play(analysis?.pv?.[0] ?? 0));
onClick(byId("hint"), () => isOpponentsTurn(current) || analyse());
onClick(byId("retry"), () => (homeBoard ? goTo(current) : openAddress()));
onClick(byId("cancel"), stop);
onClick(byId("review"), review);
byId("match").addEventListener("change", () => goTo(current));
byId("setup").addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  load();
});
byId("text").addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  load();
});
addEventListener("keydown", onKey);
addEventListener("popstate", openAddress);
openAddress();
