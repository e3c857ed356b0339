// What the card table and the board share. A table draws one frame at a time, and knows no story or controls.
// @ts-nocheck

import { iconArt, withPips } from "../shared/art.js";
import { classes, html, withTrueMinus } from "../shared/base.js";
import { chipArt } from "./chips.js";

/**
 * @typedef {object} Table
 * @property {HTMLElement} node
 * @property {(frame: Frame) => void} draw
 *
 * @typedef {object} Frame
 * @property {object} scene The position.
 * @property {?string} view The seat whose view is drawn, or null to show everything.
 * @property {?string} mover The seat that made the last move.
 * @property {?string} move That move's notation.
 * @property {boolean} bidding Whether the calls lie in the middle, in place of cards.
 * @property {?object} fault The `rule` that was broken here, the `attempt` and the `legal` moves.
 * @property {?number[]} scores One for each seat, once the game is over.
 * @property {boolean} animated Whether to show the move being made.
 * @property {Price[]} [prices] What each legal move of the seat to act is worth.
 *
 * @typedef {object} Price
 * @property {string} move
 * @property {string} text Its value.
 * @property {string} shortText The same with at most one decimal, to fit on a card.
 * @property {boolean} isBest
 * @property {boolean} isPlayed
 * @property {boolean} isMistake
 */

export const MARK_WORDS = { attempt: "attempted", legal: "legal" };

export const hasBoard = (scene) => scene.board.length > 0;

export const markBadge = (mark) => mark && html("span", { class: `badge ${mark}` }, iconArt(mark));
export const priceClasses = ({ isBest, isPlayed, isMistake }) =>
  classes(isBest && "is-best", isPlayed && "is-played", isMistake && "is-mistake");
export const factChips = (scene) => scene.facts.map((fact) => html("span", { class: "fact" }, withPips(fact)));

export const isHandShown = (place, seat, view) => view === null || place.open || (view === seat.name && !place.isBlind);

/** The name, player and standing of the seat at `index`. */
export function seatPlate(seat, index, { scene, view, scores }) {
  const place = scene.places[index];
  const { role, standing, handKind, paid } = place;
  // Dummy has nothing to do, so in its own view the declarer's plate lights up in its place.
  const acts = (scene.toAct === view ? scene.chooser : scene.toAct) === seat.name;
  return html("div", { class: classes("plate", acts && "acts") },
    html("div", { class: "who" },
      acts && html("span", { role: "img", "aria-label": "To act:" }, iconArt("play")),
      html("b", {}, seat.word), " ",
      role && html("span", { class: "role" }, role)),
    html("div", { class: "about" },
      scores && html("span", { class: "points", title: "Score" }, withTrueMinus(scores[index])),
      seat.player && html("span", { class: "player", title: seat.player }, seat.player),
      handKind && isHandShown(place, seat, view) && html("span", { class: "hand-kind" }, handKind),
      standing && html("span", { class: "standing" }, paid > 0 && chipArt(), standing),
      view === seat.name && html("span", { class: "unseen" }, "This seat's view")));
}

/** The calls so far, with a column for each seat. */
export function callTable(seats, calls) {
  const names = seats.map((seat) => seat.name);
  const rows = [];
  let previousColumn = Infinity;
  calls.forEach(([seat, call], at) => {
    const column = names.indexOf(seat);
    if (column <= previousColumn) rows.push(names.map(() => html("td")));
    const kind = classes(call === "pass" && "quiet", at === calls.length - 1 && "latest");
    rows.at(-1)[column].append(html("span", { class: kind }, withPips(call)));
    previousColumn = column;
  });
  return html("div", { class: "calls" },
    html("table", { "aria-label": "Bidding" },
      html("thead", {}, html("tr", {}, seats.map(({ name, word }) => html("th", { scope: "col" }, name.length === 1 ? name : word)))),
      html("tbody", {}, rows.map((cells) => html("tr", {}, cells)))));
}
