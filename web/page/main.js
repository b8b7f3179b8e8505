// Joins the state to the browser: events come in, and the views, the address and the solver's task follow.

import { request } from "./backend.js";
import { byId, onClick } from "./dom.js";
import { addressOf, isSame } from "./state.js";
import { USUAL_LEVEL, after, firstState, keptOf } from "./transitions.js";
import { draw } from "./view.js";

const newSeed = () => Math.floor(Math.random() * 1e9);
const opening = () => ({ type: "open", query: location.search, seed: newSeed() });
const field = (/** @type {string} */ name) => byId("panels").elements[name].value;
const size = () => ({ board: field("size"), connect: field("connect") });

let state = firstState(opening(), history.state);
let running = new AbortController();

function startTask() {
  running.abort();
  running = new AbortController();
  const { task } = state;
  if (!task) return;
  const onProgress = (/** @type {unknown} */ reply) => send({ type: "progress", task, reply });
  request(task.route, task.parameters, { signal: running.signal, onProgress }).then(
    (reply) => send({ type: "reply", task, reply }),
    (error) => send({ type: "failure", task, text: error.message }),
  );
}

/** @param {import("./transitions.js").Event} event */
function send(event) {
  const before = state;
  state = after(state, event.type === "column" ? { ...event, brush: field("brush") } : event);
  if (state.task !== before.task) startTask();
  if (state.position !== before.position) {
    const address = addressOf(state);
    const stays = state.replacesAddress || address === location.search.slice(1);
    history[stays ? "replaceState" : "pushState"](keptOf(state), "", address ? `?${address}` : location.pathname);
  } else if (!isSame(keptOf(state), history.state)) {
    history.replaceState(keptOf(state), "");
  }
  draw(state, send);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isIn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.matches(selector);
  if (key === "Escape") send({ type: "cancel" });
  if (key === "Enter" && (ctrlKey || metaKey) && isIn("textarea")) byId("load").click();
  if (ctrlKey || metaKey || altKey || isIn("textarea, #size")) return;
  if (/^[1-9]$/.test(key)) send({ type: "column", column: Number(key), isRepeat: event.repeat });
  else if (isIn("input, select")) return;
  else if (/^[a-z]$/.test(key)) send({ type: "column", column: parseInt(key, 36) - 9, isRepeat: event.repeat });
  else if (key === "ArrowLeft" || key === "Backspace") send({ type: "step", way: -1 });
  else if (key === "ArrowRight") send({ type: "step", way: 1 });
  else return;
  event.preventDefault();
}

const match = () => ({ type: "match", colour: Number(field("side")), level: Number(field("level")), seed: newSeed() });

/** @type {Record<string, () => import("./transitions.js").Event>} */
const BUTTONS = {
  restart: () => ({ type: "visit", moves: [] }),
  undo: () => ({ type: "step", way: -1 }),
  redo: () => ({ type: "step", way: 1 }),
  best: () => ({ type: state.match ? "hint" : "best" }),
  remedy: () => ({ type: state.notice ? "retry" : "cancel" }),
  "new-match": () => ({ ...match(), isNew: true }),
  "match-here": match,
  "end-match": () => ({ type: "visit", moves: state.moves, endsMatch: true }),
  "start-review": () => ({ type: "review" }),
  clear: () => ({ type: "resize", ...size() }),
  use: () => ({ type: "load", ...size(), mover: field("mover") }),
  load: () => ({ type: "load", ...size(), mover: field("mover"), text: field("text"), layout: field("layout") }),
};

for (const [id, event] of Object.entries(BUTTONS)) onClick(byId(id), () => send(event()));
for (const button of byId("tabs").children) onClick(button, () => send({ type: "tab", tab: button.value }));
for (const id of ["size", "connect"]) byId(id).addEventListener("change", () => send(BUTTONS.clear()));
byId("level").value = USUAL_LEVEL;
byId("level").addEventListener("input", () => draw(state, send));
byId("panels").addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
addEventListener("keydown", onKey);
addEventListener("popstate", () => send(opening()));
startTask();
draw(state, send);
