// The viewer of a story: a table, the controls and the panels, put together.
// @ts-nocheck

import { addReview } from "../review/review.js";
import { capitalised, html } from "../shared/base.js";
import { boardTable } from "../table/board-table.js";
import { cardTable } from "../table/card-table.js";
import { callTable, hasBoard } from "../table/table.js";
import { controlBar, obeyKey, onSwipe, stepCursor } from "./controls.js";
import { endingPanel, moveList, playerList, stepCaption } from "./panels.js";
/** @import { Frame } from "../table/table.js" */

/** The table shrinks by steps of so many percent, down to the least. The style sheet keeps its cards readable. */
const FIT_STEP = 3;
const LEAST_FIT = 55;
const PIXELS_BELOW = 6;
/** The room that is kept for the words of any step, so that a long sentence does not shrink the table. */
const PIXELS_FOR_WORDS = 100;

/**
 * What the table shows at a step.
 * @returns {Frame}
 */
export function frameAt({ steps, ending }, at, view, isOneStepOn) {
  const { scene, seat, move } = steps[at];
  const isLast = at === steps.length - 1;
  const hasPlay = (step) => step.scene.places.some((place) => place.played.length > 0);
  const playHasBegun = steps.slice(0, at + 1).some(hasPlay);
  return {
    scene,
    view,
    mover: seat,
    move,
    bidding: scene.calls.length > 0 && !playHasBegun,
    fault: isLast && ending.kind === "fault" ? ending : null,
    scores: isLast ? ending.scores : null,
    animated: isOneStepOn && !matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
}

/** The story with as much of its fault as `view` may read: the message and the legal moves can show a hand. */
function withFaultSeenBy(story, view) {
  const { ending } = story;
  if (ending.kind !== "fault" || view === null || ending.shownTo.includes(view)) return story;
  return { ...story, ending: { ...ending, text: capitalised(ending.discreetText), legal: [] } };
}

/** A closed menu changes its choice at these keys, and at a letter, so a stray one would show hidden hands. */
function guardMenu(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "ArrowUp" || key === "ArrowDown") {
    if (!target.showPicker) return;
    event.preventDefault();
    target.showPicker();
  } else if (key === "PageUp" || key === "PageDown" || key.length === 1) {
    event.preventDefault();
  }
}

/** The menu of views. `choose` is given a seat's name, or null to see everything. */
function viewMenu({ seats, steps }, choose) {
  const change = (event) => choose(event.target.value || null);
  return html("select", { "aria-label": "Whose view", change, keydown: guardMenu },
    html("option", { value: "" }, hasBoard(steps[0].scene) ? "All pieces" : "All hands"),
    seats.map((seat) => html("option", { value: seat.name }, `${seat.word}'s view`)));
}

/** The style sheet chooses the words by the room there is. */
const faultButton = (click) =>
  html("button", { type: "button", class: "to-fault", click },
    html("span", { class: "in-full" }, "Go to the fault"),
    html("span", { class: "in-short" }, "Fault"));

/**
 * Keeps the controls, and the words that explain the step, on the screen. `shrink` makes the table smaller until
 * they are. Only `refit` lets it grow again, so that the buttons do not move at every step.
 */
function tableFitter(root) {
  let percent = 100;

  /** Of a fault's legal moves, which may be hundreds, the first is enough. */
  function lastWords() {
    const ending = root.querySelector(".ending:not([hidden])");
    if (ending?.matches(".fault")) return ending.querySelector(".options.legal code") ?? ending;
    return ending?.querySelector("p") ?? root.querySelector(".judgement") ?? root.querySelector(".now p");
  }

  function isTooTall() {
    const words = lastWords();
    const roomForWords = words.closest(".decision, .now, .ending").getBoundingClientRect().top + PIXELS_FOR_WORDS;
    const bottoms = [root.querySelector(".controls"), words].map((node) => node.getBoundingClientRect().bottom);
    const scrolled = root.closest("dialog")?.scrollTop ?? scrollY;
    return Math.max(...bottoms, roomForWords) + scrolled + PIXELS_BELOW > document.documentElement.clientHeight;
  }

  function resize(wanted) {
    percent = wanted;
    root.style.setProperty("--fit", percent / 100);
  }

  function shrink() {
    while (percent > LEAST_FIT && isTooTall()) resize(percent - FIT_STEP);
  }

  function refit() {
    resize(100);
    shrink();
  }
  return { shrink, refit };
}

/**
 * @typedef {object} Place Where a viewer is.
 * @property {number} at The step.
 * @property {?string} view The seat whose view is drawn, or null for everything.
 *
 * @typedef {object} Viewer
 * @property {(place: Place) => void} goTo It ignores a step that is no number, and a seat that the game lacks.
 * @property {(watcher: (place: Place) => void) => void} watch The watcher is told of each new place.
 * @property {() => void} destroy Takes the viewer away.
 */

/**
 * Fills `root` and its `header` for a story that has steps.
 * @returns {Viewer}
 */
function showSteps(root, header, story, tryAgain) {
  const { seats, steps, ending } = story;
  const last = steps.length - 1;
  const isIllegal = ending.kind === "fault";
  const watchers = [];
  let view = story.viewer ?? null;
  let seen = withFaultSeenBy(story, view);

  const cursor = stepCursor({
    start: isIllegal ? last : 0,
    last,
    onChange: draw,
    onPlaying: (playing) => controls.showPlaying(playing),
  });
  const controls = controlBar(cursor);
  const menu = viewMenu(story, changeView);
  const firstScene = steps[0].scene;
  const table = hasBoard(firstScene) ? boardTable(seats, firstScene) : cardTable(seats, firstScene);
  const fitter = tableFitter(root);
  const list = moveList(story, cursor.jump);
  const caption = html("div", { class: "now", "aria-live": "polite", "aria-atomic": "true" });
  let outcome = endingPanel(seen);
  const auction = html("div", { class: "auction" });
  const stage = html("div", { class: "stage" }, table.node, controls.node);
  const beside = html("div", { class: "beside" }, caption, outcome, auction, list.node);
  root.append(html("div", { class: "layout" }, stage, beside), playerList(seats) ?? "");
  const review = story.review && addReview(story, cursor, { root, header, stage, caption, outcome, controls, list }, tryAgain);

  function draw(isOneStepOn = false) {
    const { at } = cursor;
    const frame = frameAt(seen, at, view, isOneStepOn);
    const { calls } = frame.scene;
    table.draw({ ...frame, prices: review?.pricesAt(at, view) });
    review?.draw(at, view);
    caption.replaceChildren(...stepCaption(seen, at, view));
    outcome.hidden = at < last;
    auction.hidden = frame.bidding || calls.length === 0;
    auction.replaceChildren(callTable(seats, calls));
    menu.value = view ?? "";
    controls.draw(at);
    fitter.shrink();
    list.draw(at, view);
    watchers.forEach((watcher) => watcher({ at, view }));
  }

  function changeView(chosen) {
    view = chosen;
    seen = withFaultSeenBy(story, view);
    const panel = endingPanel(seen);
    outcome.replaceWith(panel);
    outcome = panel;
    draw();
  }

  function goTo(place) {
    const isAView = place.view === null || seats.some((seat) => seat.name === place.view);
    if (isAView) changeView(place.view);
    if (Number.isInteger(place.at)) cursor.jump(place.at);
  }

  function onKey(event) {
    const isOnShow = root.offsetParent !== null;
    if (isOnShow) obeyKey(event, cursor, list.node, review?.keys);
  }

  if (isIllegal) header.append(faultButton(() => cursor.jump(last)));
  header.append(menu);
  onSwipe(table.node, cursor.moveBy);
  document.addEventListener("keydown", onKey);
  addEventListener("resize", fitter.refit);
  // The list changes its height with the table and the panels above it.
  const observer = new ResizeObserver(list.reveal);
  observer.observe(list.node);
  cursor.pause();
  draw();

  function destroy() {
    cursor.pause();
    document.removeEventListener("keydown", onKey);
    removeEventListener("resize", fitter.refit);
    observer.disconnect();
    root.remove();
  }
  return { goTo, watch: (watcher) => watchers.push(watcher), destroy };
}

/**
 * Draws a story, and its `review` if it has one, in `container`, in place of what is there.
 * @param {(event: number) => Promise<void>} [tryAgain] With it, a mistake offers to be played again.
 * @returns {Viewer}
 */
export function showGame(container, story, tryAgain) {
  const header = html("header", {},
    html("div", { class: "titles" }, html("h2", {}, story.title), html("p", {}, story.details.join(" \u00b7 "))));
  const root = html("div", { class: "viewer" }, header);
  container.replaceChildren(root);
  if (story.steps.length > 0) return showSteps(root, header, story, tryAgain);
  root.append(
    endingPanel(withFaultSeenBy(story, story.viewer ?? null)),
    html("p", { class: "no-table" }, "The deal is unsound, so there is no position to show."),
  );
  return { goTo() {}, watch() {}, destroy: () => root.remove() };
}
