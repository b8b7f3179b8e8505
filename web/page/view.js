// Draws the whole page from the state.

import { drawBoard, drawColumns } from "./board_view.js";
import { byId, element, isOutdated, redraw, say } from "./dom.js";
import { drawLine, drawTree } from "./moves_view.js";
import { drawReview } from "./review_view.js";
import { canReview, isOpponentsTurn, isOver, stepped } from "./state.js";
import { activity, capitalised, colourName, details, title, verdict } from "./words.js";

/** @typedef {(event: import("./transitions.js").Event) => void} Send */
/** @typedef {(state: import("./state.js").State, send: Send) => void} View */

/** @type {View} */
function drawTabs({ tab }) {
  for (const button of byId("tabs").children) {
    const panel = byId(button.value);
    if (button.value !== tab && panel.contains(document.activeElement)) byId("columns").focus();
    button.setAttribute("aria-pressed", button.value === tab);
    panel.hidden = button.value !== tab;
  }
}

/** @type {View} A button that cannot be used keeps its place and the keyboard's focus. */
function drawButtons(state) {
  const isPlaying = state.tab !== "setup";
  const isUsable = {
    restart: isPlaying && state.moves.length > 0,
    undo: isPlaying && stepped(state, -1),
    redo: isPlaying && stepped(state, 1),
    best: isPlaying && (state.match ? !isOpponentsTurn(state) && !isOver(state) : state.analysis?.best),
    "end-match": state.match,
    "start-review": canReview(state),
  };
  for (const [id, usable] of Object.entries(isUsable)) byId(id).setAttribute("aria-disabled", !usable);
  say("best", state.match ? "Hint" : "Play the best");
}

/** @type {View} */
function drawNotice(state) {
  const { notice, task } = state;
  byId("notice").className = notice?.isError ? "error" : notice ? "" : task ? "busy" : "idle";
  say("problem", capitalised(notice?.text ?? ""));
  say("activity", notice ? "" : activity(state));
  say("remedy", notice?.label ?? "Cancel");
  say("note", capitalised(state.position?.note ?? ""));
}

/** @type {View} */
function drawFields({ game, info, match }) {
  if (isOutdated("size", game)) [byId("size").value, byId("connect").value] = [game.board, game.connect];
  redraw("layouts", info, () => info?.layouts.map((name) => element("option", {}, name)) ?? []);
  byId("level").max = info?.top_level ?? byId("level").max;
  const { value, max } = byId("level");
  say("level-name", value + (value === "0" ? ", random" : value === max ? ", perfect" : ""));
  say("match", match ? `You are ${colourName(match.colour)}, against level ${match.level}.` : "No match is under way.");
}

/** @type {View} */
export function draw(state, send) {
  document.title = title(state);
  say("verdict", verdict(state));
  say("details", details(state));
  const views = [drawTabs, drawBoard, drawColumns, drawButtons, drawNotice, drawLine, drawTree, drawReview, drawFields];
  for (const view of views) view(state, send);
}
