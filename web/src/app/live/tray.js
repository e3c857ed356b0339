// What lies around the live table: the tray of controls under it, and the game so far beside it.
// @ts-nocheck

import { withPips } from "../../shared/art.js";
import { capitalised, html } from "../../shared/base.js";
import { callTable } from "../../table/table.js";
import { keptValue } from "../server.js";
import { actionButton, choiceMenu, labelled } from "../widgets.js";

/** How long a move stays on show before the next. */
const PACES_MS = { slow: 1400, normal: 750, fast: 350, instant: 0 };
const chosenPace = keptValue("localStorage", "pace");

function currentPace() {
  const usual = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "normal";
  return chosenPace.read() in PACES_MS ? chosenPace.read() : usual;
}

export const stepSentences = (step) => withPips(step.lines.map((line) => `${line}.`).join(" "));

/** The latest move, what is wanted now, and the controls to do it with. */
export function controlTray() {
  const latest = html("p", { class: "latest-move" });
  const prompt = html("p", { class: "prompt" });
  const controls = html("div", { class: "tray-controls" });
  const node = html("div", { class: "tray" }, html("div", { class: "tray-words", "aria-live": "polite" }, latest, prompt), controls);

  /** `tone` is "waiting", "due", "hint", "problem", "won", "drawn" or "lost". */
  function say(tone, ...words) {
    node.dataset.tone = tone;
    prompt.replaceChildren(...words.flat());
  }

  /** The room that the controls took stays, so that the table does not jump at every turn. */
  function clearControls() {
    if (controls.hasChildNodes()) node.style.minHeight = `${node.offsetHeight}px`;
    controls.replaceChildren();
  }

  return {
    node,
    say,
    tell: (...words) => latest.replaceChildren(...words.flat()),
    setControls: (nodes) => controls.replaceChildren(...nodes),
    clearControls,
    giveBackRoom: () => node.style.removeProperty("min-height"),
  };
}

/** The calls and the moves so far. On a narrow screen it is hidden until its `toggle` is pressed. */
export function historyPanel(seats) {
  const auction = html("div", { class: "auction" });
  const moves = html("div", { class: "move-list", role: "group", "aria-label": "Moves so far", tabindex: 0 });
  const pace = choiceMenu(Object.keys(PACES_MS).map((name) => [name, capitalised(name)]), currentPace(), {
    change: () => chosenPace.write(pace.value),
  });
  const scores = html("div", { class: "scores" });
  const node = html("aside", { class: "history" }, scores, auction, moves, labelled("Pace of the others", pace));
  const scrollToEnd = () => moves.scrollTo(0, moves.scrollHeight);
  const toggle = actionButton("Moves", () => {
    toggle.setAttribute("aria-expanded", node.classList.toggle("open"));
    scrollToEnd();
  }, { class: "history-toggle", "aria-expanded": "false" });
  let listed = 0;

  function draw(steps, { scene, bidding }) {
    for (const step of steps.slice(listed)) {
      moves.append(step.heading ? html("h3", {}, step.heading) : "", html("p", {}, stepSentences(step)));
    }
    listed = steps.length;
    auction.hidden = bidding || scene.calls.length === 0;
    auction.replaceChildren(callTable(seats, scene.calls));
    scrollToEnd();
  }
  return { node, toggle, draw, showScores: (...panels) => scores.replaceChildren(...panels), pauseMs: () => PACES_MS[pace.value] };
}
