// Moving through the steps of a game: buttons, a slider, keys, swipes, playback and the address.
// @ts-nocheck

import { iconArt } from "../shared/art.js";
import { html } from "../shared/base.js";

const PLAYBACK_MS = 1100;
const SWIPE_PIXELS = 40;
/** Browsers refuse an address that changes many times a second. */
const ADDRESS_DELAY_MS = 300;
const ALL_VIEW = "all";

/** Keeps the step on show, from 0 to `last`. `onChange` is told whether it went just one step on. */
export function stepCursor({ start, last, onChange, onPlaying }) {
  let at = start;
  let timer = null;

  function show(wanted) {
    const before = at;
    at = Math.max(0, Math.min(last, wanted));
    if (at !== before) onChange(at === before + 1);
    if (at === last) setPlaying(false);
  }

  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(() => show(at + 1), PLAYBACK_MS) : null;
    onPlaying(playing);
  }

  function jump(wanted) {
    setPlaying(false);
    show(wanted);
  }

  function togglePlay() {
    const starts = timer === null;
    setPlaying(starts);
    if (starts) show(at === last ? 0 : at + 1);
  }

  return {
    get at() { return at; },
    last,
    jump,
    moveBy: (steps) => jump(at + steps),
    togglePlay,
    pause: () => setPlaying(false),
  };
}

/** The buttons and the slider. */
export function controlBar(cursor) {
  const { last } = cursor;
  const control = (name, label, key, click) =>
    html("button", { type: "button", class: name, "aria-label": label, title: `${label} (${key})`, click }, iconArt(name));
  const backward = [
    control("first", "First move", "Home", () => cursor.jump(0)),
    control("back", "Previous move", "Left", () => cursor.moveBy(-1)),
  ];
  const playButton = control("play", "Play or pause", "Space", cursor.togglePlay);
  const forward = [
    control("next", "Next move", "Right", () => cursor.moveBy(1)),
    control("last", "Last move", "End", () => cursor.jump(last)),
  ];
  const slider = html("input", {
    type: "range", min: 0, max: last, "aria-label": "Move", input: () => cursor.jump(slider.valueAsNumber),
  });
  const counter = html("span", { class: "counter", "aria-hidden": "true" });
  const scrub = html("div", { class: "scrub" }, slider, counter);
  const node = html("div", { class: "controls" }, backward, playButton, forward, scrub);

  function draw(at) {
    slider.value = at;
    slider.setAttribute("aria-valuetext", `Move ${at} of ${last}`);
    counter.textContent = `${at} / ${last}`;
    backward.forEach((button) => button.setAttribute("aria-disabled", at === 0));
    forward.forEach((button) => button.setAttribute("aria-disabled", at === last));
  }

  function showPlaying(playing) {
    playButton.replaceChildren(iconArt(playing ? "pause" : "play"));
    playButton.setAttribute("aria-pressed", playing);
  }
  return { node, draw, showPlaying, add: (buttons) => scrub.before(...buttons) };
}

/**
 * Acts on a key, unless it is meant for something else. Up and Down work only in the list of moves.
 * Space plays or pauses even on the viewer's own buttons, since a click leaves the focus there; Enter presses them.
 * `letterActions` has further actions, each under its small letter.
 */
export function obeyKey(event, cursor, moveListNode, letterActions = {}) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const isInViewer = target.closest(".viewer") !== null;
  if (!isInViewer && target.closest("select, textarea, input")) return;
  const isInList = moveListNode.contains(target);
  const strides = { ArrowLeft: -1, ArrowRight: 1, Home: -cursor.last, End: cursor.last };
  if (isInList) Object.assign(strides, { ArrowUp: -1, ArrowDown: 1 });
  const spaceIsFree = isInViewer || !target.closest("button, a, summary");

  if (key in strides) cursor.moveBy(strides[key]);
  else if (key === " " && spaceIsFree) cursor.togglePlay();
  else if (key.toLowerCase() in letterActions) letterActions[key.toLowerCase()]();
  else return;
  event.preventDefault();
}

/** Calls `move` with 1 for a swipe to the left on `node`, and with -1 for one to the right. */
export function onSwipe(node, move) {
  let start = null;
  node.addEventListener("pointerdown", (event) => {
    start = event.pointerType !== "mouse" && event.isPrimary ? event : null;
  });
  node.addEventListener("pointerup", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const across = event.clientX - start.clientX;
    const down = event.clientY - start.clientY;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(down))) move(-Math.sign(across));
  });
}

/** What the address has after its `#`. */
export const addressFields = () => new URLSearchParams(location.hash.slice(1));

/**
 * Takes a viewer to the place that the address names, such as `#move=12&view=S`, and from then on writes its place
 * there, so that a reload or a link finds it again. Returns a function that stops this.
 */
export function keepPlaceInAddress(viewer) {
  let timer = null;

  function read() {
    const fields = addressFields();
    const view = fields.get("view") ?? undefined;
    viewer.goTo({ at: Number.parseInt(fields.get("move"), 10), view: view === ALL_VIEW ? null : view });
  }

  function write({ at, view }) {
    const fields = addressFields();
    fields.set("move", at);
    fields.set("view", view ?? ALL_VIEW);
    history.replaceState(history.state, "", `#${fields}`);
  }

  read();
  addEventListener("hashchange", read);
  viewer.watch((place) => {
    clearTimeout(timer);
    timer = setTimeout(write, ADDRESS_DELAY_MS, place);
  });
  return () => {
    clearTimeout(timer);
    removeEventListener("hashchange", read);
  };
}
